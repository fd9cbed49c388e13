"""Every card of a pack, and its temple, as the author proofreads them."""

from collections import Counter
from collections.abc import Iterator

from domain.games.adventurers.content.schema import CASKET, Card, Pack
from domain.games.adventurers.content.wording import ABILITIES, DECK_NAMES
from domain.kernel.preview import CardPreview, Fact
from domain.kernel.words import listed


def preview(pack: Pack) -> Iterator[CardPreview]:
    for adventurer in pack.adventurers:
        ability = adventurer.ability
        yield _card(adventurer, "Adventurers", (), (ABILITIES[ability],), (ability.title(),))
    for treasure in pack.treasures:
        worth = Fact("Worth", "One die" if treasure.worth == CASKET else str(treasure.worth))
        decks = (f"{copies} in {deck}" for deck, copies in zip(DECK_NAMES, treasure.copies, strict=True) if copies)
        yield _card(treasure, "Treasures", (worth,), (f"Copies: {listed(decks)}.",))
    for alcove in pack.alcoves:
        text = f"Roll {listed(map(str, alcove.combination))} on {alcove.space}. It lies at {alcove.x}, {alcove.y}."
        yield _card(alcove, "Alcoves", (Fact("Worth", str(alcove.worth)),), (text,))
    for glyph in pack.glyphs:
        yield _card(glyph, "Glyphs")
    walls = tuple(Fact(card.title(), str(copies)) for card, copies in Counter(pack.wall_deck).items())
    yield CardPreview(":walls", "The temple", "The walls deck", walls, icon="stone-wall")
    length = (Fact("Spaces to roll", str(len(pack.track) - 1)),)
    yield CardPreview(":boulder", "The temple", "The boulder", length, (" → ".join(pack.track),), icon="stone-sphere")
    for kind in dict.fromkeys(space.kind for space in pack.spaces):
        lines = tuple(
            f"{space.id} at {space.x}, {space.y}"
            + (f", {space.width} wide" if space.width > 1 else "")
            + (f", opened by {space.opened_by}" if space.opened_by else "")
            + (f" → {', '.join(space.leads_to)}" if space.leads_to else "")
            for space in pack.spaces
            if space.kind is kind
        )
        yield CardPreview(f":{kind}-spaces", "The temple", f"{kind.title()} spaces", text=lines, icon="treasure-map")


def _card(
    card: Card, kind: str, facts: tuple[Fact, ...] = (), text: tuple[str, ...] = (), tags: tuple[str, ...] = ()
) -> CardPreview:
    return CardPreview(card.id, kind, card.name, facts, text, tags, card.flavour, card.icon)
