"""How a seat stands in the pyramid. What the game calls lives is an explorer's health."""

from tests.support.telling import Vitals


def vitals(state, pack, seat):
    lives = state.explorers[seat].lives
    return Vitals(health=lives, lives=min(lives, 1), in_play=lives > 0)
