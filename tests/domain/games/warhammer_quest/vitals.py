"""How a hero stands, read from the true state."""

from tests.support.telling import Vitals


def vitals(state, pack, seat):
    hero = next((hero for hero in state.heroes if hero.seat == seat), None)
    return Vitals() if hero is None else Vitals(max(hero.health - hero.wounds, 0), in_play=not hero.defeated)
