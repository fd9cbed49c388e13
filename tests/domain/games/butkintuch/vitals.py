"""How a seat stands in the tomb. Sanity counts as health, and going insane as the loss of a life."""

from tests.support.telling import Vitals


def vitals(state, pack, seat):
    if not state.archaeologists:
        return Vitals()
    one = state.archaeologists[seat]
    return Vitals(one.health + one.sanity, lives=int(one.sanity > 0), in_play=one.health > 0)
