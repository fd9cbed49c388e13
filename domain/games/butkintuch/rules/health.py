"""Health and sanity, and what follows when either runs out."""

from domain.games.butkintuch.events import harm
from domain.games.butkintuch.rules.base import GamePlay
from domain.games.butkintuch.state import FULL_HEALTH, FULL_SANITY, Archaeologist


def felt(one: Archaeologist, health: int, sanity: int) -> tuple[int, int]:
    """As much of a change as fits between nothing and the starting values."""
    return (
        max(-one.health, min(health, FULL_HEALTH - one.health)),
        max(-one.sanity, min(sanity, FULL_SANITY - one.sanity)),
    )


def affect(play: GamePlay, seat: int, health: int, sanity: int = 0, curse: str | None = None) -> None:
    before = play.state.archaeologists[seat]
    health, sanity = felt(before, health, sanity)
    if not before.health or not (health or sanity):
        return
    play.emit(harm.ConditionChanged(seat, health, sanity, curse))
    one = play.state.archaeologists[seat]
    if not one.health:
        play.emit(harm.Died(seat, tuple(sorted(one.cards))))
    elif sanity and not one.sanity:
        play.emit(harm.WentInsane(seat))
    elif sanity and not before.sanity:
        play.emit(harm.CameToSenses(seat))
    if play.state.carrier == seat and not (one.health and one.sanity):
        play.emit(harm.TreasureDropped(seat, one.place))
