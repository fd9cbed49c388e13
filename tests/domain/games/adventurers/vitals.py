"""A seat has two lives, and no health."""

from domain.games.adventurers.state import Status
from tests.support.telling import Vitals


def vitals(state, pack, seat):
    player = state.players[seat]
    return Vitals(lives=2 - len(player.losses), in_play=player.status is not Status.LOST)
