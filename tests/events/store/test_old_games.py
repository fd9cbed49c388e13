"""A stored game outlives changes to its rules, its pack, its events and its steps."""

from domain.games import RULESETS
from domain.kernel.steps import Step
from tests.support.site import on_both_databases
from tests.support.toy import state, steps
from tests.support.toy.ruleset import Bazaar
from tests.support.toy.state import Fact, Market, Pack

pytestmark = on_both_databases


class CoinsEarnedAtFirst(Fact, frozen=True, tag="CoinsEarned"):
    seat: int
    coins: int

    def upcast(self):
        return HalfCoinsEarned(self.seat, 2 * self.coins)


class HalfCoinsEarned(Fact, frozen=True, tag="CoinsEarned.2"):
    seat: int
    halves: int

    def upcast(self):
        return PenceEarned(self.seat, 50 * self.halves)


class PenceEarned(Fact, frozen=True, tag="CoinsEarned.3"):
    trader: int
    pence: int

    def evolve(self, state):
        return state.paying(self.trader, self.pence // 100)

    def sentence(self, state, pack):
        return f"Trader {self.trader} earns {self.pence} pence."


class AuctionAtFirst(Step[Market, Pack], frozen=True, tag="Auction"):
    def upcast(self):
        return AuctionAmong((1,))


class AuctionAmong(Step[Market, Pack], frozen=True, tag="Auction.2"):
    seats: tuple[int, ...]

    def run(self, play):
        play.together(*([steps.Bid(seat)] for seat in self.seats))


class LaterBazaar(Bazaar):
    event_types = (*(set(state.EVENTS) - {state.CoinsEarned}), CoinsEarnedAtFirst, HalfCoinsEarned, PenceEarned)
    step_types = (*(set(steps.STEPS) - {steps.Auction}), AuctionAtFirst, AuctionAmong)


def coins(game):
    return sum(trader["coins"] for trader in game["view"]["traders"])


def test_an_old_event_is_read_through_each_later_version_and_keeps_its_name(guest, monkeypatch):
    game = guest.move(guest.start(), "rest")

    monkeypatch.setitem(RULESETS, "bazaar", LaterBazaar())

    assert guest.look(game) == game
    earned = guest.history(game)[1]["events"][0]
    assert (earned["type"], earned["data"]) == ("CoinsEarned", {"trader": 0, "pence": 100})


def test_an_old_step_on_a_stored_agenda_runs_as_its_new_version(guest, monkeypatch):
    game = guest.move(guest.start(), "rest")

    monkeypatch.setitem(RULESETS, "bazaar", LaterBazaar())

    assert guest.move(game, "rest")["waiting_for"] == [1]


def test_after_a_rule_is_changed_the_past_stands_and_play_goes_on_by_the_new_rule(guest, monkeypatch):
    game = guest.play(guest.start(), 4)
    past = [guest.look(game, at=at) for at in range(5)]

    monkeypatch.setattr(steps, "PRIZE", 100)

    assert [guest.look(game, at=at) for at in range(5)] == past
    assert coins(game) == 2 + 5
    assert coins(guest.play(game, 4)) == 2 + 5 + 2 + 100


def test_a_game_keeps_its_pack_when_the_starter_pack_changes(guest, monkeypatch):
    class Loaded(Bazaar):
        def starter_pack(self):
            return Pack(super().starter_pack().cards, ("50",))

    old = guest.start()

    monkeypatch.setitem(RULESETS, "bazaar", Loaded())

    assert coins(guest.move(guest.start(), "roll")) == 50
    assert coins(guest.move(old, "roll")) <= 6
