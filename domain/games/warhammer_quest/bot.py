"""The `standard` bot."""

from random import Random

from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.state import State
from domain.kernel.ruleset import Seen


def standard_move(seen: Seen[State, Pack], rng: Random) -> str:
    return rng.choice(list(seen.options))
