"""Standing orders to pass. They are given and lifted in the open, so they say nothing of a hand."""

from domain.games.mummys_tomb.events.cards import Passed
from domain.games.mummys_tomb.events.course import OrderGiven
from domain.games.mummys_tomb.rules.base import GamePlay
from domain.games.mummys_tomb.state import Order, State
from domain.kernel.steps import Label

PASS, ALWAYS_PASS = "pass", "pass:always"


def passing_label(move: str, order: Order) -> Label:
    if move == PASS:
        return Label("Pass", "pass")
    return Label(f"Always pass on rivals’ {order}", "pass")


def pass_by(play: GamePlay, seat: int, move: str, order: Order) -> None:
    play.emit(Passed(seat) if move == PASS else OrderGiven(seat, order))


def liftings(state: State, seat: int) -> dict[str, Order]:
    return {f"ask-again:{order}": order for order in state.explorers[seat].orders}


def lifting_label(order: Order) -> Label:
    return Label(f"Ask me about rivals’ {order} again", f"order:{order}")
