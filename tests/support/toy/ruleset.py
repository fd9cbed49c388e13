"""Bazaar, a toy game with dice, a deck, hidden hands and sealed bids.

In a round each seat in turn plays `rest` (a coin, and nothing is revealed), `roll` (coins by the dice) or `draw`
(a secret card). Then all seats at once play `bid:CARD`, and the best card earns coins. The most coins win.
"""

from pathlib import Path

from marshmallow import Schema
from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.errors import IllegalSetup
from domain.kernel.orders import Order, Planner, StandingOrder
from domain.kernel.preview import CardPreview, Fact
from domain.kernel.ruleset import Result, Ruleset, Variant
from domain.packs.cells import Cell, Lines, identifier, several, title, whole
from domain.packs.reader import Reader
from tests.support.toy.state import EVENTS, Market, Pack, Trader
from tests.support.toy.steps import STEPS, Act, Bid, Open

ROUNDS = {"short": 3, "long": 20}
CARDS = Schema.from_dict({"id": Cell(identifier), "worth": Cell(whole(1))})()
MANIFEST = Schema.from_dict(
    {"ruleset": Cell(identifier, load_default=None), "name": Cell(title), "die": Lines(several(whole(1)))}
)()


class TraderView(Struct):
    seat: int
    coins: int
    hand_count: int
    hand: tuple[str, ...] | None
    has_bid: bool
    bid: str | None


class MarketView(Struct):
    round: int
    deck_count: int
    discards: tuple[str, ...]
    traders: list[TraderView]


class MarketPlanner(Planner[Market, Pack]):
    def orders(self, known, pack, seat):
        return [Order(action, action.title()) for action in ("rest", "roll", "draw")]

    def standing_orders(self, known, pack, seat):
        return [StandingOrder("bid:bot", "Let my bot bid", "Bids", suits_days=True)]

    def turn(self, seen):
        return str(seen.known.round) if isinstance(seen.choice, Act) else None

    def opens_turn(self, seen):
        return isinstance(seen.choice, Act)

    def moves_for(self, order, seen):
        return {order} & seen.options.keys()

    def standing_moves(self, order, seen):
        return seen.options if isinstance(seen.choice, Bid) else ()


class Bazaar(Ruleset[Market, Pack]):
    id = "bazaar"
    title = "Bazaar"
    variants = (Variant("short", "Market day", (2, 4), False), Variant("long", "Trade fair", (2, 4), False))
    has_secrets = True
    search_budget = 24
    blank = Market()
    pack_type = Pack
    starter_folder = Path(__file__).with_name("starter")
    event_types = EVENTS
    step_types = STEPS
    planner = MarketPlanner()

    def pack_from(self, source):
        reader = Reader(source, {"cards": CARDS})
        written = reader.manifest()
        manifest = written and reader.check(MANIFEST, written, dict)
        cards = [reader.check(CARDS, row, dict) for row in reader.rows("cards", required=True) or ()]
        reader.finish()
        worths = {card.value["id"]: card.value["worth"] for card in cards}
        return Pack(worths, tuple(map(str, manifest.value["die"])), manifest.value["name"])

    def preview(self, pack):
        for card, worth in pack.cards.items():
            yield CardPreview(card, "Wares", card, (Fact("Worth", str(worth)),))

    def begin(self, setup, pack):
        rounds = setup.options.get("rounds", ROUNDS[setup.variant])
        if set(setup.options) - {"rounds"} or not isinstance(rounds, int) or rounds < 1:
            raise IllegalSetup("The one option is `rounds`, a number from 1.")
        return Open(setup.seats, rounds)

    def result(self, state):
        return None if state.winners is None else Result(state.winners)

    def flaw(self, state, pack):
        held = (card for trader in state.traders for card in trader.hand + trader.bid)
        return None if sorted((*state.deck, *state.discards, *held)) == sorted(pack.cards) else "a card has gone astray"

    def known_to(self, state, seat):
        traders = tuple(
            trader if number == seat else Trader(trader.coins, _backs(trader.hand), _backs(trader.bid))
            for number, trader in enumerate(state.traders)
        )
        return replace(state, traders=traders, deck=_backs(state.deck))

    def sample(self, known, pack, seat, rng):
        seen = {*known.discards, *(card for trader in known.traders for card in trader.hand + trader.bid)}
        unseen = [card for card in pack.cards if card not in seen]
        rng.shuffle(unseen)
        for number, trader in enumerate(known.traders):
            hand, bid = (tuple(card or unseen.pop() for card in cards) for cards in (trader.hand, trader.bid))
            known = known.with_trader(number, hand=hand, bid=bid)
        return replace(known, deck=tuple(sorted(unseen)))

    def view(self, known, pack, seat):
        traders = [
            TraderView(n, t.coins, len(t.hand), None if None in t.hand else t.hand, bool(t.bid), (*t.bid, None)[0])
            for n, t in enumerate(known.traders)
        ]
        return MarketView(known.round, len(known.deck), known.discards, traders)

    def caption(self, known, pack):
        return f"Round {known.round} of {known.rounds}"

    def outlook(self, state, pack, seat):
        rivals = max(trader.coins for number, trader in enumerate(state.traders) if number != seat)
        return ((state.traders[seat].coins - rivals) / (state.rounds - state.round + 2) ** 0.5 / 10,)

    def merits(self, seen):
        best = max(seen.options) if isinstance(seen.choice, Bid) else "roll"
        return {move: float(move == best) for move in seen.options}


def _backs(cards):
    return (None,) * len(cards)


BAZAAR = Bazaar()
