"""The Mummy's turn: sealed bids and its master's move, or in solo play a die."""

from typing import ClassVar, NamedTuple

from domain.games.mummys_tomb.content.pyramid import CHAMBER, space_name
from domain.games.mummys_tomb.content.schema import Pack
from domain.games.mummys_tomb.events.base import who
from domain.games.mummys_tomb.events.cards import DiscoveriesLost
from domain.games.mummys_tomb.events.course import OrderLifted
from domain.games.mummys_tomb.events.mummy import (
    BidSealed,
    BidsOpened,
    MummyAttacked,
    MummyMoved,
    MummyRolled,
    MummyStayed,
)
from domain.games.mummys_tomb.rules.base import Ask, Draw, GamePlay, Rule, d12
from domain.games.mummys_tomb.rules.harm import Wound
from domain.games.mummys_tomb.rules.orders import lifting_label, liftings
from domain.games.mummys_tomb.state import Order, State
from domain.kernel.chance import Odds
from domain.kernel.seats import leaders
from domain.kernel.steps import Label
from domain.kernel.words import count

STIRS_ON = 10


class MummyTurn(Rule, frozen=True):
    def run(self, play: GamePlay) -> None:
        living = play.state.living()
        if play.state.solo:
            play.then(Stir())
        elif len(living) > 1:
            play.together(*([Bid(seat)] for seat in living))
            play.then(OpenBids())
        elif play.state.mummy:
            play.then(Command(living[0]))


class Bid(Ask[int | Order], frozen=True):
    always_ask: ClassVar = True

    def options(self, state: State, pack: Pack) -> dict[str, int | Order]:
        purse = state.explorers[self.seat].leaves or 0
        return {**{f"bid:{leaves}": leaves for leaves in range(purse + 1)}, **liftings(state, self.seat)}

    def prompt(self, state: State, pack: Pack) -> str:
        return "How many leaves do you bid to move the Mummy?"

    def label(self, state: State, pack: Pack, option: int | Order) -> Label:
        if isinstance(option, Order):
            return lifting_label(option)
        return Label(f"Bid {option or 'nothing'}", "bid", public="Seal a bid")

    def choose(self, play: GamePlay, option: int | Order) -> None:
        if isinstance(option, Order):
            play.emit(OrderLifted(self.seat, option))
            play.then(self)
        else:
            play.emit(BidSealed(self.seat, option))


class OpenBids(Rule, frozen=True):
    def run(self, play: GamePlay) -> None:
        bids = tuple(one.bid for one in play.state.explorers)
        highest, *tied = leaders({seat: bid for seat, bid in enumerate(bids) if bid is not None})
        play.emit(BidsOpened(bids, None if tied else highest))
        if not tied:
            play.then(Command(highest))


class Errand(NamedTuple):
    space: str | None
    """None leaves the Mummy where it is."""
    victim: int | None = None
    discovery: str | None = None
    """Taken in place of a life."""


def reach_of_mummy(state: State, pack: Pack) -> tuple[str, ...]:
    return pack.pyramid.neighbours[state.mummy] if state.mummy else pack.pyramid.heads


class Command(Ask[Errand], frozen=True):
    def options(self, state: State, pack: Pack) -> dict[str, Errand]:
        errands = {}
        for space in reach_of_mummy(state, pack):
            there = [seat for seat, one in enumerate(state.explorers) if one.space == space]
            if not there:
                errands[f"mummy:{space}"] = Errand(space)
            for seat in there:
                if seat != self.seat:
                    errands[f"wound:{seat}"] = Errand(space, seat)
                    for card in state.explorers[seat].discoveries:
                        errands[f"rob:{seat}:{card}"] = Errand(space, seat, card)
        return errands | {"stay": Errand(None)}

    def prompt(self, state: State, pack: Pack) -> str:
        why = "Your bid won the Mummy" if len(state.living()) > 1 else "As the last alive, you command the Mummy"
        return f"{why}. Where does it {'go' if state.mummy else 'rise'}?"

    def label(self, state: State, pack: Pack, option: Errand) -> Label:
        space, victim, discovery = option
        if space is None:
            return Label("Leave the Mummy be", "pass")
        if victim is None:
            return Label(f"{'Send it to' if state.mummy else 'Raise it at'} {space_name(space)}", f"space:{space}")
        name = who(state, pack, victim)
        if discovery:
            return Label(f"Take {pack.name_of(discovery)} from {name}", f"space:{space}", "The card is discarded")
        left = state.explorers[victim].lives - 1
        return Label(
            f"Wound {name}", f"space:{space}", f"{count(left, 'life')} left then" if left else "Their last life"
        )

    def choose(self, play: GamePlay, option: Errand) -> None:
        _run(play, option, self.seat)


def _run(play: GamePlay, errand: Errand, master: int | None = None) -> None:
    space, victim, discovery = errand
    play.emit(MummyMoved(space) if space else MummyStayed())
    if victim is not None:
        play.emit(MummyAttacked(victim, master))
        if discovery:
            play.emit(DiscoveriesLost(victim, (discovery,)))
        else:
            play.then(Wound(victim, 1))


def _toward_the_explorer(play: GamePlay) -> None:
    prey = play.state.explorers[0].space or CHAMBER
    space = min(reach_of_mummy(play.state, play.pack), key=play.pack.pyramid.steps[prey].__getitem__)
    _run(play, Errand(space, 0 if space == prey else None))


class Rise(Rule, frozen=True):
    """A solo game begins with the Mummy on the nearest Pharaoh's Head."""

    def run(self, play: GamePlay) -> None:
        _toward_the_explorer(play)


class Stir(Draw, frozen=True):
    def odds(self, state: State, pack: Pack) -> Odds:
        return d12(0)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Roll for the Mummy. It comes closer on {STIRS_ON} or more."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(MummyRolled(outcomes))
        if int(outcomes[0]) >= STIRS_ON:
            _toward_the_explorer(play)
