"""Measures how often bots win each Warhammer Quest quest, by party size and by pair of heroes.

python -m benchmarks.balance [--games 1000] [--seed 100000] [--pack FOLDER]
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import click

from benchmarks.figures import print_table
from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.events.actions import ActionChosen
from domain.games.warhammer_quest.events.campaign import QuestEnded
from domain.games.warhammer_quest.events.heroes import HeroDefeated
from domain.games.warhammer_quest.ruleset import WarhammerQuest
from domain.kernel.ai.bot_games import play_out
from domain.kernel.ruleset import Setup
from domain.packs.faults import PackError

RULESET = WarhammerQuest()
LEVELS = ("standard", "random")


class Record:
    """What one level of bot did at one party size."""

    def __init__(self) -> None:
        self.by_quest: dict[str, list[bool]] = defaultdict(list)
        self.by_party: dict[tuple[str, ...], list[bool]] = defaultdict(list)
        self.falls: list[bool] = []
        """For each quest, whether a hero was defeated in it."""
        self.actions: Counter[tuple[str, ActionKind]] = Counter()

    def play(self, pack: Pack, variant: str, level: str, seats: int, seed: int) -> None:
        fell = False
        for move in play_out(
            RULESET, pack, Setup(variant, seats, {"heroes": ["random"] * seats}), [level] * seats, seed
        ):
            state = move.position.state
            for event in move.events:
                if isinstance(event, ActionChosen):
                    self.actions[state.heroes[event.seat].card, event.kind] += 1
                elif isinstance(event, HeroDefeated):
                    fell = True
                elif isinstance(event, QuestEnded):
                    self.falls.append(fell)
                    fell = False
        if RULESET.result(state) is None or RULESET.flaw(state, pack):
            raise click.ClickException(f"The {variant} of seed {seed}, with {seats} {level} bots, did not end soundly.")
        for result in state.results:
            self.by_quest[result.quest].append(result.won)
            self.by_party[tuple(sorted(hero.card for hero in state.heroes))].append(result.won)


def share(outcomes: Sequence[bool]) -> str:
    return f"{fmean(outcomes):.1%}"


def print_quests(pack: Pack, records: dict[tuple[str, int], Record]) -> None:
    rows = [(pack.name_of(quest), [quest]) for quest in pack.campaign]
    rows += [("**All campaign quests**", list(pack.campaign))] if pack.campaign else []
    rows += [(f"{pack.name_of(quest)} (delve)", [quest]) for quest in pack.delves[:1]]
    print_table(
        ["Won", *[f"`{level}`, {seats} heroes" for level, seats in records]],
        [
            [name, *[share([won for quest in quests for won in r.by_quest[quest]]) for r in records.values()]]
            for name, quests in rows
        ]
        + [["Quests in which a hero falls", *[share(record.falls) for record in records.values()]]],
    )


def print_heroes(pack: Pack, records: Sequence[Record]) -> None:
    pairs = sorted(records[0].by_party.items())
    print_table(["Party of two", "Quests won"], [[" and ".join(map(pack.name_of, p)), share(won)] for p, won in pairs])
    actions = sum((record.actions for record in records), Counter[tuple[str, ActionKind]]())
    taken = {hero.name: [actions[hero.id, kind] for kind in ActionKind] for hero in pack.heroes}
    print_table(
        ["Actions taken", *[kind.capitalize() for kind in ActionKind]],
        [[name, *[f"{times / sum(row):.0%}" for times in row]] for name, row in taken.items() if any(row)],
    )


@click.command()
@click.option("--games", default=1000, type=click.IntRange(1), help="Campaigns, and delves, for each column.")
@click.option("--seed", default=100_000, type=click.IntRange(0), help="The first game's seed.")
@click.option("--pack", "folder", type=click.Path(exists=True, path_type=Path), help="Default: the starter pack.")
def main(games: int, seed: int, folder: Path | None) -> None:
    try:
        pack = RULESET.read_pack(folder) if folder else RULESET.starter_pack()
    except PackError as error:
        raise click.ClickException(str(error)) from None
    variants = [variant for variant, quests in (("campaign", pack.campaign), ("delve", pack.delves)) if quests]
    records = {(level, seats): Record() for level in LEVELS for seats in (2, 3, 4) if seats <= len(pack.heroes)}
    for (level, seats), record in records.items():
        click.echo(f"Playing {seats} {level} bots", err=True)
        for variant in variants:
            for game in range(games):
                record.play(pack, variant, level, seats, seed + game)
    print_quests(pack, records)
    print_heroes(pack, [record for (level, _), record in records.items() if level == "standard"])


if __name__ == "__main__":
    main()
