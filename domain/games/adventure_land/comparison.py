"""How two lines of an adventure are compared."""

from collections import Counter
from collections.abc import Iterator

from domain.games.adventure_land.adventures.base import adventure_of
from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.land import place_name
from domain.games.adventure_land.state import State
from domain.kernel.comparison import Comparer, Course, Holding, Trait, tally
from domain.kernel.words import count


class LandComparer(Comparer[State, Pack]):
    def stage(self, known: State) -> tuple[int, ...]:
        return (known.round,)

    def stage_name(self, known: State) -> str:
        return f"round {max(known.round, 1)}"

    def losses(self, course: Course[State, Pack]) -> Iterator[str]:
        left = {one.id for one in course.end.adventurers}
        lost = Counter(one.seat for one in course.start.adventurers if one.id not in left)
        for seat, amount in sorted(lost.items()):
            yield f"{course.name(seat)} lost {count(amount, 'adventurer')}"

    def traits(self, known: State, pack: Pack) -> Iterator[Trait | Holding]:
        for seat, player in enumerate(known.players):
            own = [one for one in known.adventurers if one.seat == seat]
            if score := adventure_of(known).score(known, pack, seat):
                yield tally(seat, sum(score.values()), "point", 2)
            yield tally(seat, len(own), "adventurer", 4)
            yield tally(seat, sum(one.companions for one in own), "companion", 1.5)
            yield tally(seat, len(player.swords), "sword", 1.5)
            yield tally(seat, len(player.herbs), "herb", 1)
            yield tally(seat, player.gold + sum(one.gold for one in own), "gold", 1)
            yield tally(seat, len(player.keys), "key", 6)
            yield Holding(seat, "defeated", "has defeated", tuple(map(pack.name_of, player.defeated)), 2)
            if known.ending is None:
                yield Holding(seat, "places", "stands on", tuple(sorted({place_name(one.place) for one in own})), 0.1)
