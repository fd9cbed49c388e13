"""How a seat stands, read from the true state."""

from tests.support.telling import Vitals


def vitals(state, pack, seat):
    left = sum(one.seat == seat for one in state.adventurers)
    return Vitals(lives=left, in_play=left > 0)
