"""How two searches of the pyramid are compared."""

from collections.abc import Iterable, Iterator

from domain.games.mummys_tomb.content.pyramid import space_name
from domain.games.mummys_tomb.content.schema import Pack
from domain.games.mummys_tomb.state import State
from domain.kernel.comparison import Comparer, Course, Holding, Trait, how_often, tally


class PyramidComparer(Comparer[State, Pack]):
    def stage(self, known: State) -> tuple[int, ...]:
        return (known.round,)

    def stage_name(self, known: State) -> str:
        return f"round {max(known.round, 1)}"

    def losses(self, course: Course[State, Pack]) -> Iterable[str]:
        pairs = enumerate(zip(course.start.explorers, course.end.explorers, strict=False))
        lived = ((seat, after) for seat, (before, after) in pairs if before.lives or not before.character)
        return how_often((seat for seat, after in lived if after.character and not after.lives), course.name, "died")

    def traits(self, known: State, pack: Pack) -> Iterator[Trait | Holding]:
        for seat, one in enumerate(known.explorers):
            if not one.character:
                continue
            yield tally(seat, one.lives, "life", 6) if one.lives else Trait(seat, "life", "is", "dead", 6, -3)
            if one.space:
                yield Trait(seat, "place", "is", f"at {space_name(one.space)}", 4, pack.pyramid.space[one.space].level)
                held = f"held by {pack.name_of(one.hold.card)}" if one.hold else "free to move"
                yield Trait(seat, "hold", "is", held, 3)
                yield Holding(seat, "discoveries", "has", tuple(map(pack.name_of, one.discoveries)), 5)
                if one.leaves is not None:
                    yield tally(seat, one.leaves, "leaf", 1)
        if known.mummy and known.winners is None:
            yield Trait("the Mummy", "place", "is", f"at {space_name(known.mummy)}", 1.5)
