"""The rules of Bazaar."""

from typing import ClassVar

from domain.kernel.chance import Odds
from domain.kernel.steps import Chance, Choice, Label, Step
from tests.support.toy import state as facts
from tests.support.toy.state import Market, Pack

FIRST_HAND = 2
FULL_HAND = 4
PRIZE = 5
ROUNDS_A_SEASON = 2


class Open(Step[Market, Pack], frozen=True):
    seats: int
    rounds: int

    def run(self, play):
        play.emit(facts.MarketOpened(self.seats, self.rounds, tuple(play.pack.cards)))
        play.then(*(Draw(seat, FIRST_HAND) for seat in range(self.seats)), Round(1))


class Round(Step[Market, Pack], frozen=True):
    number: int

    def run(self, play):
        seasons_done, rounds_in = divmod(self.number - 1, ROUNDS_A_SEASON)
        if not rounds_in:
            play.emit(facts.SeasonStarted(seasons_done + 1))
        play.emit(facts.RoundStarted(self.number))
        if len(play.state.deck) < 2 * len(play.state.traders):
            play.emit(facts.DiscardsShuffled())
        play.then(*(Turn(seat) for seat in range(len(play.state.traders))), Auction())


class Turn(Step[Market, Pack], frozen=True):
    seat: int

    def run(self, play):
        play.emit(facts.TurnStarted(self.seat))
        play.then(Act(self.seat))


class Act(Choice[Market, Pack, str], frozen=True):
    def options(self, state, pack):
        has_room = len(state.traders[self.seat].hand) < FULL_HAND
        return {action: action for action in ("rest", "roll", "draw") if action != "draw" or has_room}

    def prompt(self, state, pack):
        return "What do you do?"

    def label(self, state, pack, option):
        return Label(option.title())

    def choose(self, play, option):
        if option == "rest":
            play.emit(facts.CoinsEarned(self.seat, 1))
        else:
            play.then(Roll(self.seat) if option == "roll" else Draw(self.seat, 1))


class Roll(Chance[Market, Pack], frozen=True):
    seat: int

    def odds(self, state, pack):
        return Odds("dice", pack.die, count=2, seat=self.seat)

    def prompt(self, state, pack):
        return "Roll two dice."

    def resolve(self, play, outcomes):
        play.emit(facts.DiceRolled(outcomes, self.seat))
        play.emit(facts.CoinsEarned(self.seat, min(map(int, outcomes))))


class Draw(Chance[Market, Pack], frozen=True):
    seat: int
    count: int

    def odds(self, state, pack):
        return Odds("deck", state.deck, self.count, draw=True, seat=self.seat)

    def prompt(self, state, pack):
        return f"Draw {self.count}."

    def resolve(self, play, outcomes):
        play.emit(facts.CardsDrawn(outcomes, self.seat))


class Auction(Step[Market, Pack], frozen=True):
    def run(self, play):
        play.together(*([Bid(seat)] for seat in range(len(play.state.traders))))
        play.then(OpenBids())


class Bid(Choice[Market, Pack, str], frozen=True):
    always_ask: ClassVar = True

    def options(self, state, pack):
        return {f"bid:{card}": card for card in state.traders[self.seat].hand}

    def prompt(self, state, pack):
        return "Which card do you bid?"

    def label(self, state, pack, option):
        return Label(f"Bid {option}", piece=option, public="Seal a bid")

    def choose(self, play, option):
        play.emit(facts.BidSealed(self.seat, option))


class OpenBids(Step[Market, Pack], frozen=True):
    def run(self, play):
        bids = tuple(trader.bid[0] for trader in play.state.traders)
        play.emit(facts.BidsOpened(bids))
        play.emit(facts.CoinsEarned(bids.index(max(bids, key=play.pack.cards.get)), PRIZE))
        if play.state.round < play.state.rounds:
            play.then(*(Draw(seat, 1) for seat in range(len(bids))), Round(play.state.round + 1))
        else:
            coins = [trader.coins for trader in play.state.traders]
            play.emit(facts.MarketClosed(tuple(seat for seat, held in enumerate(coins) if held == max(coins))))


STEPS = (Open, Round, Turn, Act, Roll, Draw, Auction, Bid, OpenBids)
