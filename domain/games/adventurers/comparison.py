"""How two races through the temple are compared."""

from collections.abc import Iterator

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.events.perils import DOOMS
from domain.games.adventurers.signposts import steps_to_exit
from domain.games.adventurers.state import State, Status
from domain.kernel.comparison import Comparer, Course, Holding, Trait, tally
from domain.kernel.words import count


class TempleComparer(Comparer[State, Pack]):
    def stage(self, known: State) -> tuple[int, ...]:
        return (known.turn,)

    def stage_name(self, known: State) -> str:
        return f"turn {max(known.turn, 1)}"

    def losses(self, course: Course[State, Pack]) -> Iterator[str]:
        for before, after in zip(course.start.players, course.end.players, strict=False):
            for loss in after.losses[len(before.losses) :]:
                yield f"{course.pack.name_of(loss.adventurer)} was {DOOMS[loss.doom]}"

    def traits(self, known: State, pack: Pack) -> Iterator[Trait | Holding]:
        for seat, player in enumerate(known.players):
            if player.status is Status.INSIDE:
                yield _way_out(known, pack, seat)
            elif player.status is Status.ESCAPED:
                yield Trait(seat, "place", "is", "safely out", 1, -15)
            elif player.status is Status.LOST:
                yield Trait(seat, "place", "is", "lost", 1, 60)
            if player.score is not None:
                yield Trait(seat, "haul", "has", f"a haul worth {player.score}", 2, player.score)
            if player.status is not Status.LOST:
                yield tally(seat, len(player.treasures), "treasure", 2.5)
            if player.status is Status.INSIDE:
                yield Trait(seat, "ability", "has", f"{'used' if player.spent else 'kept'} their ability", 2)
                yield tally(seat, len(player.deciphered), "glyph", 1, "has deciphered")
        if known.winners is None:
            yield Trait("the boulder", "boulder", "has rolled", count(known.boulder, "space"), 1, known.boulder)
            yield tally("the bridge", known.planks, "plank", 1.5)


def _way_out(known: State, pack: Pack, seat: int) -> Trait:
    if (steps := steps_to_exit(known, pack.plan, seat)) is None:
        return Trait(seat, "place", "is", "cut off from the exit", 1, 50)
    return Trait(seat, "place", "is", f"{count(steps, 'step')} from the exit", 1, steps)
