"""Figures that tell how a game stands for one seat."""

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.layout import chart_of
from domain.games.butkintuch.rules.fighting import damage_of
from domain.games.butkintuch.state import FULL_HEALTH, FULL_SANITY, State

FAR = 20
"""Steps: about the whole way home."""


def outlook(state: State, pack: Pack, seat: int) -> tuple[float, ...]:
    party, chart = state.archaeologists, chart_of(state.layout)
    prize = party[state.carrier].place if state.carrier is not None else state.treasure or state.layout.chamber
    route = chart.route_to(prize)
    home = min(1.0, chart.from_start.get(prize, FAR) / FAR)

    def standing(n: int) -> tuple[float, ...]:
        one, carries = party[n], float(state.carrier == n)
        if not one.health:
            return (0.0,) * 9
        return (
            carries,
            carries * (1 - home),
            carries * one.health / FULL_HEALTH,
            float(one.sanity > 0),
            1 / (1 + route.get(one.place, 3 * FAR) / 4),
            one.health / FULL_HEALTH,
            one.sanity / FULL_SANITY,
            min(1.0, damage_of(one, pack) / 8),
            min(1.0, len(one.hand) / 5),
        )

    rivals = [standing(n) for n, one in enumerate(party) if n != seat and one.health]
    spare = (len(state.tiles) - (chart.tiles_needed or 0)) / len(pack.decks[0])
    table = (len(rivals) / 3, spare, float(state.disturbed), float(state.turn.seat == seat))
    return (*standing(seat), *max(rivals, default=(0.0,) * 9), *table)
