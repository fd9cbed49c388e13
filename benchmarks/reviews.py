"""Measures how well the review's chances are calibrated, and the time and memory that one review takes.

python -m benchmarks.reviews RULESET [--variant V] [--positions 2000] [--seconds 100] [--seed 500000] [--reviews 2]
"""

import resource
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import click

from benchmarks.figures import machine, print_table
from domain.games import RULESETS
from domain.kernel.review import Moment, Reviewer
from domain.kernel.ruleset import Ruleset, Setup, Variant
from domain.kernel.simulation import play_out
from service import bots, games, players, reviews, tasks
from service.cli.operating import opened_site
from service.settings import Settings
from service.table import open_unchecked


class Forecast(NamedTuple):
    game: int
    chance: float
    margin: float
    won: bool


def forecasts(ruleset: Ruleset[Any, Any], variant: Variant, seed: int) -> Iterator[Forecast]:
    """Without end, from one game: the chance of a random seat, at a random moment before its contest is settled."""
    rng, pack = Random(seed), ruleset.starter_pack()
    setup = Setup(variant.id, rng.randint(*variant.seats))
    moments = [Moment(now.position, pack) for now in play_out(ruleset, pack, setup, ["standard"] * setup.seats, seed)]
    contests = [len(ruleset.results(moment.position.state)) for moment in moments]
    results = ruleset.results(moments[-1].position.state)
    while True:
        at, seat = rng.randrange(contests.index(len(results))), rng.randrange(setup.seats)
        number = contests[at]
        first, last = contests.index(number), contests.index(next(later for later in contests if later > number))
        point = Reviewer(ruleset, setup, number, first, last, moments.__getitem__).point(at)
        yield Forecast(seed, point.chances[seat], point.margins[seat], seat in results[number].winners)


def gathered(ruleset: Ruleset[Any, Any], variant: Variant, positions: int, seconds: int, seed: int) -> list[Forecast]:
    """One position a game, or more wherever the work has fallen behind the time allowed."""
    found: list[Forecast] = []
    started, each = time.process_time(), 1
    for game in count(seed):
        found += islice(forecasts(ruleset, variant, game), min(each, positions - len(found)))
        if len(found) == positions:
            break
        is_behind = time.process_time() - started > seconds * (len(found) / positions + 0.02)
        each = min(each + 1, 10) if is_behind else max(each - 1, 1)
    return found


def interval(group: Sequence[Forecast]) -> float:
    """Half the 95% interval of the share won. Positions of one game count as one observation."""
    share, by_game = fmean(one.won for one in group), defaultdict[int, float](float)
    for one in group:
        by_game[one.game] += one.won - share
    return 1.96 * sqrt(sum(error**2 for error in by_game.values())) / len(group)


def print_calibration(found: Sequence[Forecast]) -> None:
    rows = []
    for fifth in range(5):
        if group := [one for one in found if min(int(5 * one.chance), 4) == fifth]:
            said, won = fmean(one.chance for one in group), fmean(one.won for one in group)
            figures = f"{said:.1%}", f"{won:.1%} ± {100 * interval(group):.1f}", f"{100 * (won - said):+.1f}"
            rows.append((f"{20 * fifth}–{20 * fifth + 20}%", f"{len(group):,}", *figures))
    print_table(("Chance shown", "Positions", "Mean", "Won", "Off by"), rows)
    brier, base = fmean((one.chance - one.won) ** 2 for one in found), fmean(one.won for one in found)
    print(f"{len(found):,} positions from {len({one.game for one in found}):,} games.", end=" ")
    print(f"Brier score {brier:.3f}, against {base * (1 - base):.3f} for the base rate of {base:.1%}.", end=" ")
    print(f"The mean margin is {100 * fmean(one.margin for one in found):.1f} points.\n")


def timed_review(ruleset: Ruleset[Any, Any], variant: Variant, seed: int, level: str) -> Sequence[str]:
    """The first contest of a game with all its seats, reviewed from the log by the worker's own job."""
    host = players.add_player("Benchmark").id
    seats = [games.WantedSeat("bot", level), *[games.WantedSeat("bot")] * (variant.seats[1] - 1)]
    game_id = games.create_game(host, games.NewGame(ruleset.id, seats, variant.id, seed=seed)).id
    while reviews.why_no_review(table := open_unchecked(game_id, host), branch := table.branch("main")):
        bots.play(game_id, branch.id)
    contest, started, working = reviews.contests_of(table, branch)[0], time.perf_counter(), time.process_time()
    reviews.see_to(table, branch, contest, reviews.draft_of(table, branch, contest))
    while tasks.do_long_job():
        pass
    seconds = f"{time.perf_counter() - started:.1f}", f"{time.process_time() - working:.1f}"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    found = len(reviews.draft_of(open_unchecked(game_id), branch, contest).turning_points)
    return level, str(contest.last), str(found), *seconds, f"{peak:.0f}"


@click.command(help=__doc__.splitlines()[0])
@click.argument("ruleset_id", metavar="RULESET", type=click.Choice(RULESETS))
@click.option("--variant", "variant_id", help="Default: the ruleset's first.")
@click.option("--positions", type=click.IntRange(0), default=2_000, show_default=True)
@click.option("--seconds", type=click.IntRange(1), default=100, show_default=True, help="More buys more games.")
@click.option("--seed", default=500_000, show_default=True, help="Fitting uses no numbered seed.")
@click.option("--reviews", "timed", type=click.IntRange(0), default=2, show_default=True, help="How many to time.")
def main(ruleset_id: str, variant_id: str | None, positions: int, seconds: int, seed: int, timed: int) -> None:
    ruleset = RULESETS[ruleset_id]
    variant = ruleset.variant(variant_id)
    if variant.logged:
        raise click.BadParameter("A logbook has no review.", param_hint="--variant")
    print(f"{ruleset.title}, {variant.id}. {machine()}\n")
    if timed:
        with tempfile.TemporaryDirectory() as folder, opened_site(Settings(Path(folder))):
            rows = [timed_review(ruleset, variant, seed + n, ("standard", "random")[n % 2]) for n in range(timed)]
        print_table(("First seat", "Moves", "Turning points", "Seconds", "CPU seconds", "Peak MB"), rows)
    if positions:
        print_calibration(gathered(ruleset, variant, positions, seconds, seed))


if __name__ == "__main__":
    main()
