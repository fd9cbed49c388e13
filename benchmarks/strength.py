"""Plays `strong` against `standard`: face to face in a competitive game, and on the same seeds in a co-operative one.

python -m benchmarks.strength RULESET [--variant V] [--games 100] [--budget N] [--jobs 0]
"""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

import click

from benchmarks.figures import machine, print_table
from domain.games import RULESETS
from domain.kernel.ruleset import Setup
from events.codec import encode
from service.matches import Match, Played, play_all

FIRST_SEED = 7_000_000
"""No model was fitted, and nothing was tuned, on these."""
Z = 1.96


def wilson(wins: int, games: int) -> str:
    if not games:
        return "none decided"
    share, spread = (wins + Z**2 / 2) / (games + Z**2), Z * sqrt(wins * (games - wins) / games + Z**2 / 4)
    return f"{wins / games:.0%} ({share - spread / (games + Z**2):.0%}–{share + spread / (games + Z**2):.0%})"


def share_won(game: Played) -> float:
    return fmean(map(bool, game.results))


def pace(games: Sequence[Played], share_of_decisions: float) -> str:
    return f"{sum(game.seconds for game in games) / sum(game.decisions for game in games) / share_of_decisions:.2f}"


@click.command(help=__doc__.splitlines()[0])
@click.argument("ruleset_id", metavar="RULESET", type=click.Choice(RULESETS))
@click.option("--variant", help="Default: the ruleset's first.")
@click.option("--games", type=click.IntRange(2), default=100, show_default=True)
@click.option("--budget", type=click.IntRange(1), help="Simulations a decision. Default: those used when serving.")
@click.option("--jobs", type=click.IntRange(0), default=0, help="Default: one for each core.")
def main(ruleset_id: str, variant: str | None, games: int, budget: int | None, jobs: int) -> None:
    ruleset = RULESETS[ruleset_id]
    chosen, budget = ruleset.variant(variant), budget or ruleset.search_budget
    seats = chosen.seats[0]

    def play(count: int, *levels: str) -> list[Played]:
        match = Match(ruleset_id, encode(ruleset.starter_pack()), Setup(chosen.id, seats), levels, budget)
        return list(play_all(match, range(FIRST_SEED, FIRST_SEED + count), jobs))

    print(f"{machine()}\n")
    row, headings = [f"`{ruleset_id}`, {chosen.id}", str(budget)], ["Game", "Budget", "Seconds a decision"]
    if chosen.cooperative or seats == 1:
        strong, standard = (play(games, *[level] * seats) for level in ("strong", "standard"))
        gains = [100 * (share_won(one) - share_won(other)) for one, other in zip(strong, standard, strict=True)]
        gain, margin = fmean(gains), Z * stdev(gains) / sqrt(games)
        row += [pace(strong, 1), str(games), *(f"{fmean(map(share_won, side)):.0%}" for side in (strong, standard))]
        row += [f"{gain:+.0f} ({gain - margin:+.0f} to {gain + margin:+.0f})"]
        print_table([*headings, "Games", "`strong` wins", "`standard` wins", "Gain in points (95%)"], [row])
        return
    sides = play(games // 2, "strong", "standard"), play(games // 2, "standard", "strong")
    wins, losses = (
        sum(game.results[-1] == (seat ^ lost,) for seat, side in enumerate(sides) for game in side) for lost in (0, 1)
    )
    row += [pace([*sides[0], *sides[1]], 0.5), str(games // 2 * 2), str(wins + losses), wilson(wins, wins + losses)]
    print_table([*headings, "Games", "Decided", "`strong` takes (95%)"], [row])


if __name__ == "__main__":
    main()
