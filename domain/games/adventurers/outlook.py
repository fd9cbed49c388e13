"""Figures that tell how a game stands for one seat."""

from typing import NamedTuple

from domain.games.adventurers import odds
from domain.games.adventurers.bot.prospects import race, worths
from domain.games.adventurers.bot.routes import routes_for
from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.rules.replacements import may_replace
from domain.games.adventurers.state import DICE, HEAVIEST, State, Status, load_of

RICH = 30
"""About the most that anybody brings out."""


class _Standing(NamedTuple):
    expected: float = 0.0
    chance: float = 0.0
    haul: float = 0.0
    escaped: float = 0.0
    distance: float = 0.0
    load: float = 0.0
    spare_life: float = 0.0


def outlook(state: State, pack: Pack, seat: int) -> list[float]:
    rivals = [_standing(state, pack, number) for number in range(len(state.players))]
    own = rivals.pop(seat)
    best, player = max(rivals), state.players[seat]
    unbeaten = own.chance
    for rival in rivals:
        unbeaten *= 1 - rival.chance * min(1, max(0, 0.5 + 2.5 * (rival.haul - own.haul)))
    return [
        *own,
        *best,
        unbeaten,
        sum(rival.chance for rival in rivals) / 5,
        1 / len(state.players),
        state.boulder / (len(pack.track) - 1),
        len(player.deciphered) / len(state.clues),
        float(player.status is Status.INSIDE and not player.spent),
    ]


def _standing(state: State, pack: Pack, seat: int) -> _Standing:
    player = state.players[seat]
    haul = min(1.0, (sum(worths(player, pack)) if player.score is None else player.score) / RICH)
    if player.status is Status.ESCAPED:
        return _Standing(haul, 1.0, haul, 1.0)
    route = routes_for(state, pack, seat).get(player.space) if player.status is Status.INSIDE else None
    if route is None:
        return _Standing(distance=1.0, spare_life=float(may_replace(player) or player.status is Status.CHOOSING))
    load, gap = load_of(len(player.treasures)), len(pack.track) - 1 - state.boulder
    steps = max(0, route.steps - player.actions)
    chance = race(steps, gap, load, min(state.turn, DICE), not state.action_dice)[0] if steps else 1.0
    chance *= route.safety * (1 if player.actions else 1 - odds.danger(state, pack, player.space))
    distance = min(1.0, route.steps / len(pack.track))
    return _Standing(chance * haul, chance, haul, 0.0, distance, load / HEAVIEST, float(bool(player.reserve)))
