"""Figures that tell how a game stands for one seat."""

from msgspec.structs import replace

from domain.games.adventurers import odds
from domain.games.adventurers.bot.prospects import race, worths
from domain.games.adventurers.bot.routes import routes_for
from domain.games.adventurers.content.schema import Ability, Kind, Pack
from domain.games.adventurers.rules.replacements import may_replace
from domain.games.adventurers.secrets import clues_known
from domain.games.adventurers.state import CARDS_A_LEVEL, DICE, HEAVIEST, LIGHTEST, PLANKS, State, Status, load_of

RICH = 30
"""About the most that anybody brings out."""

_EXPECTED, _CHANCE, _HAUL = range(3)
_AREAS = (Kind.WALLS, Kind.CORRIDOR, Kind.LAVA, Kind.RIVER, Kind.BRIDGE)
_ABILITIES = tuple(Ability)
_OUTSIDE = [0.0] * (19 + len(_AREAS) + len(_ABILITIES))


def outlook(state: State, pack: Pack, seat: int) -> list[float]:
    rivals = [_standing(state, pack, number) for number in range(len(state.players))]
    own = rivals.pop(seat)
    best, unbeaten, half = max(rivals), own[_CHANCE], max(pack.plan.room_width // 2, 1)
    for rival in rivals:
        unbeaten *= 1 - rival[_CHANCE] * min(1, max(0, 0.5 + 2.5 * (rival[_HAUL] - own[_HAUL])))
    lead = own[_HAUL] - best[_HAUL]
    return [
        *own,
        *best,
        unbeaten,
        min(1, max(-1, 3 * lead)),
        min(1, max(-1, 12 * lead)),
        sum([rival[_CHANCE] for rival in rivals]) / 5,
        sum([rival[_EXPECTED] for rival in rivals]) / 5,
        1 / len(state.players),
        state.boulder / (len(pack.track) - 1),
        min(state.turn, DICE) / DICE,
        (state.left_wall + state.right_wall) / (2 * half),
        state.planks / PLANKS,
        len(state.emptied) / max(len(pack.alcoves), 1),
        len(state.open_suns) / 2,
        float(bool(state.tiles)),
    ]


def _standing(state: State, pack: Pack, seat: int) -> list[float]:
    player, plan = state.players[seat], pack.plan
    hand = worths(player, pack)
    haul = min(1.5, (sum(hand) if player.score is None else player.score) / RICH)
    if player.status is Status.ESCAPED:
        return [haul, 1.0, haul, 1.0, 0.0, *_OUTSIDE]
    route = None
    if player.status is Status.INSIDE:
        route = routes_for(replace(state, clues=clues_known(state, seat)), pack, seat).get(player.space)
    if route is None:
        return [0.0, 0.0, 0.0, 0.0, float(may_replace(player) or player.status is Status.CHOOSING), *_OUTSIDE]
    load, gap, kind = load_of(len(hand)), len(pack.track) - 1 - state.boulder, plan.kind[player.space]
    steps, turn, head_start = max(0, route.steps - player.actions), min(state.turn, DICE), not state.action_dice
    (chance, spare), (unladen, _) = (race(steps, gap, one, turn, head_start) for one in (load, LIGHTEST))
    danger = odds.danger(state, pack, player.space)
    chance = (chance if steps else 1.0) * route.safety * (1 if player.actions else 1 - danger)
    ahead = plan.along.get(player.space, 0) - state.boulder
    ability = None if player.spent else pack.ability[player.adventurer]
    return [
        *(chance * haul, chance, haul, 0.0, float(bool(player.reserve))),
        1.0,
        min(1.0, route.steps / 30),
        min(1.0, steps / max(gap, 1) / 2),
        float(not steps),
        unladen,
        min(1.0, spare / 12),
        route.safety,
        danger * (not player.actions),
        1 / ahead if ahead > 0 else 0.0,
        min(1.0, route.exposed / 10),
        min(1.0, route.finds / 8),
        load / HEAVIEST,
        min(1.0, len(hand) / 12),
        min(1.0, (CARDS_A_LEVEL * (load - 1) - len(hand)) / CARDS_A_LEVEL) if load < HEAVIEST else 0.0,
        min(1.0, sum(hand[:CARDS_A_LEVEL]) / 15),
        min(1.0, sum(hand[: 2 * CARDS_A_LEVEL]) / RICH),
        player.actions / DICE,
        len(player.deciphered) / len(state.clues),
        float(player.space in pack.alcove_at and pack.alcove_at[player.space].id not in state.emptied),
        *[float(kind is area) for area in _AREAS],
        *[float(ability is one) for one in _ABILITIES],
    ]
