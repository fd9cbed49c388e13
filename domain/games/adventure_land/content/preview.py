"""The map and every tile of a pack, as the author proofreads them."""

from collections.abc import Iterator

from domain.games.adventure_land.content.schema import TILE_ICONS, Card, Pack, Terrain
from domain.kernel.preview import CardPreview, Fact

_MAP = "The map"


def preview(pack: Pack) -> Iterator[CardPreview]:
    for card in pack.swords:
        yield _tile(card, "Swords", Fact("Bonus", f"+{card.strength}"))
    for card in pack.herbs:
        yield _tile(card, "Herbs", Fact("Strength", f"+{card.strength}"))
    for creature in sorted(pack.creatures, key=lambda creature: creature.super):
        strength = Fact("Strength", str(creature.strength))
        if creature.super:
            yield _tile(creature, "Super fog creatures", strength)
        else:
            yield _tile(creature, "Fog creatures", strength, Fact("Victory points", str(creature.points)))
    for city in pack.cities:
        yield _region(city.colour, city.name, city.fields, "castle", f"{city.colour.capitalize()} key")
    for terrain in (Terrain.MOUNTAIN, Terrain.FOREST, Terrain.FOG):
        yield _region(terrain, terrain.capitalize(), pack.fields[terrain], TILE_ICONS[terrain])
    yield _region(Terrain.RIVER, "River", pack.river, TILE_ICONS[Terrain.RIVER])


def _tile(card: Card, kind: str, *facts: Fact) -> CardPreview:
    tags = (f"{card.copies} copies",) if card.copies > 1 else ()
    return CardPreview(card.id, kind, card.name, facts, tags=tags, flavour=card.flavour, icon=card.icon)


def _region(key: str, name: str, fields: tuple[str, ...], icon: str, *tags: str) -> CardPreview:
    return CardPreview(f":{key}", _MAP, name, (Fact("Fields", str(len(fields))),), (" ".join(fields),), tags, icon=icon)
