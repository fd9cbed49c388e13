"""The words for dungeon cards and gear."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.games.warhammer_quest import pieces
from domain.games.warhammer_quest.events import cards as events
from domain.games.warhammer_quest.events.campaign import Visited
from domain.games.warhammer_quest.telling.lines import Line
from domain.games.warhammer_quest.telling.scenes import Phrasebook, Scene, Seen
from domain.kernel.telling.beats import Motion, Weight
from domain.kernel.words import listed

WORDS = Phrasebook()


def _held(seat: int, card: str) -> Motion:
    return Motion("appear", pieces.held(seat, card))


@WORDS.tells(events.DungeonCardDrawn)
def _drawn(scene: Scene, event: events.DungeonCardDrawn, seen: Seen) -> Iterator[Line]:
    seat, card = event.seat, event.outcomes[0]
    name = scene.pack.name_of(card)
    if event.item:
        yield scene.hero(seat, "find", name, Weight.ROUTINE, _held(seat, card), feat=f"found {name}")
    else:
        yield scene.hero(seat, "draw", name)


@WORDS.tells(events.CardUsed)
def _used(scene: Scene, event: events.CardUsed, seen: Seen) -> Iterator[Line]:
    is_own_gift = event.card in scene.pack.hero
    yield scene.hero(event.seat, "use", "a hero’s ability" if is_own_gift else scene.pack.name_of(event.card))


@WORDS.tells(events.TextShown)
def _shown(scene: Scene, event: events.TextShown, seen: Seen) -> Iterator[Line]:
    yield Line(
        scene.pack.name_of(event.card), "is to be carried out by hand", Weight.NOTABLE, scene.move.voice.everybody
    )


@WORDS.tells(events.ItemDiscarded)
def _lost(scene: Scene, event: events.ItemDiscarded, seen: Seen) -> Iterator[Line]:
    if all(used.card != event.card for used in scene.events(events.CardUsed)):
        yield scene.hero(event.seat, "lose", scene.pack.name_of(event.card), Weight.NOTABLE)


@WORDS.tells(events.CardsShuffledIn)
def _shuffled_in(scene: Scene, event: events.CardsShuffledIn, seen: Seen) -> Iterator[Line]:
    yield Line(f"the {event.deck} deck", f"gains {listed(map(scene.pack.name_of, dict.fromkeys(event.cards)))}")


@WORDS.tells(events.GearDrawn, events.LegendaryDrawn)
def _found(scene: Scene, event: events.GearDrawn | events.LegendaryDrawn, seen: Seen) -> Iterator[Line]:
    """All that a hero draws at once is one line. A Legendary Fortune is told by the gear that it brings."""
    drawn = (one.event for one in scene.seen if isinstance(one.event, events.GearDrawn | events.LegendaryDrawn))
    own = [one for one in drawn if one.seat == event.seat]
    if event is not own[0]:
        return
    fortunes = [fortune.card for fortune in scene.events(events.FortuneReturned)]
    found = [one.outcomes[0] for one in own if one.outcomes[0] not in fortunes] or fortunes
    names = listed(
        f"{'the legendary ' * bool(card.hero)}{card.name}" for card in map(scene.pack.gear_card.__getitem__, found)
    )
    motions = [Motion("appear", pieces.claimed(event.seat, card)) for card in found]
    verb, what = ("be", f"offered {names}") if isinstance(scene.opener, Visited) else ("find", names)
    yield scene.hero(event.seat, verb, what, Weight.NOTABLE, *motions)


@WORDS.tells(events.GearSalvaged)
def _salvaged(scene: Scene, event: events.GearSalvaged, seen: Seen) -> Iterator[Line]:
    yield scene.hero(event.seat, "pick", f"up {scene.pack.name_of(event.card)}", Weight.NOTABLE)


@WORDS.tells(events.GearEquipped)
def _equipped(scene: Scene, event: events.GearEquipped, seen: Seen) -> Iterator[Line]:
    name, motion = scene.pack.name_of(event.card), _held(event.seat, event.card)
    yield scene.hero(event.seat, "equip", name, Weight.NOTABLE, motion, feat=f"equipped {name}")


@WORDS.tells(events.GearDeclined)
def _declined(scene: Scene, event: events.GearDeclined, seen: Seen) -> Iterator[Line]:
    if all(equipped.seat != event.seat for equipped in scene.events(events.GearEquipped)):
        own = [one for one in scene.events(events.GearDeclined) if one.seat == event.seat]
        if event is own[0]:
            yield scene.hero(event.seat, "leave", f"{listed(scene.pack.name_of(one.card) for one in own)} behind")


@WORDS.tells(events.GearUnequipped)
def _unequipped(scene: Scene, event: events.GearUnequipped, seen: Seen) -> Iterator[Line]:
    is_used = any(used.card == event.card for used in scene.events(events.CardUsed))
    yield scene.hero(event.seat, "give", "it up" if is_used else f"up {scene.pack.name_of(event.card)}", Weight.NOTABLE)


@WORDS.tells(events.GearGiven)
def _given(scene: Scene, event: events.GearGiven, seen: Seen) -> Iterator[Line]:
    gift = f"{scene.pack.name_of(event.card)} to {scene.who(event.to)}"
    line = scene.hero(event.seat, "give", gift, Weight.NOTABLE, _held(event.to, event.card))
    yield replace(line, touches=(event.seat, event.to))
