"""How two expeditions into the tomb are compared."""

from collections.abc import Iterable, Iterator

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.layout import place_name
from domain.games.butkintuch.state import State
from domain.kernel.comparison import Comparer, Course, Holding, Trait, how_often, tally


class TombComparer(Comparer[State, Pack]):
    def stage(self, known: State) -> tuple[int, ...]:
        return (known.round,)

    def stage_name(self, known: State) -> str:
        return f"round {max(known.round, 1)}"

    def losses(self, course: Course[State, Pack]) -> Iterable[str]:
        pairs = enumerate(zip(course.start.archaeologists, course.end.archaeologists, strict=False))
        return how_often(
            (seat for seat, (before, after) in pairs if before.health > 0 >= after.health), course.name, "died"
        )

    def traits(self, known: State, pack: Pack) -> Iterator[Trait | Holding]:
        yield Trait("the treasure", "treasure", "is", _treasure(known, pack), 15)
        for seat, one in enumerate(known.archaeologists):
            if not one.health:
                yield Trait(seat, "health", "is", "dead", 1.5, -10)
                continue
            yield tally(seat, one.health, "health", 1.5)
            yield (
                tally(seat, one.sanity, "sanity", 1.5) if one.sanity else Trait(seat, "sanity", "is", "insane", 1.5, -5)
            )
            yield Trait(seat, "place", "is", f"at {place_name(known.layout, one.place)}", 2)
            yield Holding(seat, "equipped", "has equipped", tuple(map(pack.name_of, one.equipped)), 3)
            yield tally(seat, len(one.hand), "card", 1, "holds")


def _treasure(known: State, pack: Pack) -> str:
    if known.carrier is not None:
        return f"with {pack.name_of(known.archaeologists[known.carrier].card)}"
    return "dropped" if known.disturbed else "untouched"
