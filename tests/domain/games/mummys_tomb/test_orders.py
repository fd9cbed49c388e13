"""What each order and standing order plays in the pyramid."""

from random import Random

import pytest

from domain.games.mummys_tomb.state import Order as Passing
from domain.kernel.ai.bot_games import play_out
from domain.kernel.orders import Followed, Order, Plan, Unplayable, follow
from domain.kernel.ruleset import Seen, Setup
from tests.domain.games.mummys_tomb.table import PACK, TOMB, Scenario, explorer, facing

PLANNER = TOMB.planner
KEY = "key-of-osiris"


def race(me, **fields):
    return Scenario(me, explorer("1g7"), **fields)


def followed(table, plan, seat=None):
    decision = next(one for one in table.now.decisions if seat in (None, one.seat))
    seen = Seen(decision.seat, TOMB.known_to(table.state, decision.seat), PACK, decision.step, decision.options)
    return follow(PLANNER, TOMB, plan, seen, Random(1))


def queued(*orders, standing=()):
    return Plan(tuple(Order(order, order) for order in orders), standing)


def played(table, order):
    """The moves that the order makes before somebody else is asked."""
    plan, moves = queued(order), []
    while table.asked[0][0] == 0 and isinstance(step := followed(table, plan), Followed):
        plan, moves = step.plan, [*moves, step.move]
        table.play(step.move)
    return moves


def answer(table, standing, seat=None):
    step = followed(table, Plan(standing=(standing,)), seat)
    return step and step.move


def offered(table):
    return [order.id for order in PLANNER.orders(TOMB.known_to(table.state, 0), PACK, 0)]


@pytest.mark.parametrize(
    ("me", "mummy", "orders"),
    [
        (explorer("1a1"), None, "up key safe swap swap:all bot"),
        (explorer("1a1", lives=2), "1d1", "up key heal safe flee swap swap:all bot"),
        (explorer("3c3", discoveries=(KEY,)), None, "up trials safe swap swap:all bot"),
        (explorer("chamber"), "1d1", "trials swap swap:all bot"),
        (explorer(None, lives=0, leaves=0), None, ""),
    ],
)
def test_the_orders_on_offer_suit_where_the_explorer_stands(me, mummy, orders):
    assert offered(race(me, mummy=mummy)) == orders.split()


def test_alone_there_is_no_hand_to_give_orders_for():
    table = Scenario(explorer("1a1", lives=1), mummy="1d1")
    assert offered(table) == ["up", "heal", "bot"]
    assert [order.id for order in PLANNER.standing_orders(table.state, PACK, 0)] == ["dangers:bot"]


@pytest.mark.parametrize(
    ("order", "me", "first"),
    [
        ("up", explorer("1c2", "north", "south"), "move:south:1c3"),
        ("up", explorer("1c2", "north"), "swap"),
        ("up", explorer("3c3", "east", discoveries=(KEY,)), "climb"),
        ("key", explorer("1c3", "stairs", "north"), "move:stairs:2c3"),
        ("key", explorer("3d3", "west"), "swap"),
        ("key", explorer("3d3", "west", "south", KEY), "move:west:3c3"),
        ("key", explorer("3c3", "east", KEY), "move:east:3d3"),
        ("safe", explorer("1b2", "north", "east"), "move:north:1b1"),
        ("flee", explorer("1c2", "north", "south"), "move:north:1c1"),
        ("heal", explorer("1c2", "south", lives=2, leaves=10), "heal"),
        ("trials", explorer("chamber"), "trials"),
        ("swap", explorer("1c2", "south"), "swap"),
        ("bot", explorer("1c3", "stairs", "north"), "move:stairs:2c3"),
    ],
)
def test_an_order_opens_its_turn_as_its_words_say(order, me, first):
    assert followed(race(me, mummy="1c4").turn(), queued(order)).move == first


@pytest.mark.parametrize(
    ("order", "me"),
    [
        ("up", explorer("chamber")),
        ("key", explorer("3c3", discoveries=(KEY,))),
        ("safe", explorer("1b2", "east")),
        ("flee", explorer("1c2", "south")),
        ("heal", explorer("1c2", lives=2, leaves=9)),
        ("trials", explorer("3c3", discoveries=(KEY,))),
    ],
)
def test_an_order_that_cannot_be_played_calls_the_player(order, me):
    assert followed(race(me, mummy="1c4").turn(), queued(order)) == Unplayable(Order(order, order))


@pytest.mark.parametrize(
    ("order", "hand", "swapped"),
    [
        ("swap", ("stairs", "mantrap"), ("mantrap",)),
        ("swap:all", ("stairs", KEY), (KEY, "stairs")),
        ("swap:all", ("stairs",), ("stairs",)),
    ],
)
def test_a_swap_is_played_to_its_end(order, hand, swapped):
    table = race(explorer("1a1", *hand)).turn()
    played(table, order)
    assert (table[0].face_down, table.asked) == (swapped, [(1, "Act")])


def test_the_search_for_a_key_plays_it_on_arrival():
    rival = explorer("1g7", orders=(Passing.ENCOUNTERS, Passing.MOVES))
    table = Scenario(explorer("3d3", "west", "lantern", KEY), rival).turn()
    played(table, "key")
    assert table[0].discoveries == (KEY,)


def test_alone_the_card_that_is_turned_up_is_followed_upward():
    table = Scenario(explorer("1c2")).turn()
    step = followed(table, queued("up"))
    table.play(step.move, cards=["north-or-south"])
    assert (step.move, followed(table, step.plan).move) == ("explore", "move:north-or-south:1c3")


def test_an_order_waits_for_its_own_turn_and_leaves_a_begun_one_alone():
    table = race(explorer("1c2", "south", "north")).round()
    assert followed(table, queued("bot"), seat=0) is None
    assert followed(table.turn(0).play("swap"), queued("bot")) is None


def test_an_order_under_way_answers_nothing_in_a_rivals_turn():
    table = Scenario(explorer("1c2"), explorer("1g7", "north")).turn(0)
    plan = followed(table, queued("bot")).plan
    assert followed(table.turn(1).play("move:north:1g6"), plan) is None


def test_no_order_lifts_what_the_player_has_said_in_public():
    table = race(explorer("1c2", "south", orders=(Passing.MOVES,)))
    assert answer(table.round(), "bid:bot", seat=0).startswith("bid:")
    assert followed(table.turn(), queued("bot")).move == "move:south:1c3"


@pytest.mark.parametrize(
    ("order", "purse", "move"),
    [
        ("bid:0", 6, "bid:0"),
        ("bid:2", 6, "bid:2"),
        ("bid:4", 3, "bid:3"),
        ("bid:2", 0, "bid:0"),
        ("bid:bot", 0, "bid:0"),
    ],
)
def test_a_standing_bid_is_made_whatever_the_purse_holds(order, purse, move):
    assert answer(race(explorer("1a1", leaves=purse)).round(), order, seat=0) == move


def test_a_bid_by_order_waits_for_no_other():
    table = race(explorer("1a1")).round()
    assert table.play(answer(table, "bid:2", seat=1), seat=1).asked == [(0, "Bid")]


@pytest.mark.parametrize(("mummy", "is_asked"), [("1d4", False), ("1b1", True), ("1g6", True)])
def test_a_calm_bid_is_left_to_the_player_when_the_mummy_can_strike(mummy, is_asked):
    assert (answer(race(explorer("1a1"), mummy=mummy).round(), "bid:calm", seat=0) is None) == is_asked


@pytest.mark.parametrize(
    ("order", "mummy", "verb"),
    [("mummy:bot", "1g6", "wound"), ("mummy:calm", "1g6", None), ("mummy:calm", "1b1", "mummy")],
)
def test_the_mummy_is_commanded(order, mummy, verb):
    table = race(explorer("1a1"), mummy=mummy).round().play("bid:1", "bid:0")
    move = answer(table, order)
    assert (move and move.partition(":")[0]) == verb


def rival_moves(*hand):
    return Scenario(explorer("2c3", "stairs"), explorer("1g7", *hand)).turn().play("move:stairs:3c3")


@pytest.mark.parametrize(
    ("order", "hand", "move"),
    [("moves:pass", ["dead-end"], "pass"), ("moves:bot", ["dead-end"], "halt:dead-end"), ("moves:bot", [], "pass")],
)
def test_a_rivals_move_is_answered_whatever_the_hand_holds(order, hand, move):
    assert answer(rival_moves(*hand), order) == move


@pytest.mark.parametrize(
    ("order", "hand", "move"),
    [
        ("encounters:pass", ["horus"], "pass"),
        ("encounters:bot", ["horus"], "play:horus"),
        ("encounters:bot", [], "pass"),
        ("moves:pass", [], None),
        ("finds:bot", [], None),
    ],
)
def test_a_rivals_encounter_is_answered_whatever_the_hand_holds(order, hand, move):
    assert answer(rival_moves(*hand).play("pass"), order) == move


@pytest.mark.parametrize(
    ("order", "hand", "move"),
    [("finds:bot", [KEY], f"play:{KEY}"), ("finds:bot", ["horus"], "pass"), ("encounters:pass", [KEY], None)],
)
def test_ones_own_encounter_is_a_question_of_its_own(order, hand, move):
    table = race(explorer("2c3", "stairs", *hand)).turn().play("move:stairs:3c3", "pass", "pass")
    assert answer(table, order) == move


def test_a_creature_is_faced_by_the_standing_order_for_dangers_alone():
    table = facing("horus")
    answers = {one.id: answer(table, one.id) for one in PLANNER.standing_orders(table.state, PACK, 0)}
    assert [order for order, move in answers.items() if move in table.moves] == ["dangers:bot"]


def test_over_days_a_seat_is_asked_only_for_its_own_turn():
    days = tuple(one.id for one in PLANNER.standing_orders(race(explorer("1a1")).state, PACK, 0) if one.suits_days)
    asked = set()
    for transition in play_out(TOMB, PACK, Setup("race", 3), ["standard"] * 3, seed=1):
        state = transition.position.state
        for one in transition.decisions if state.round else ():
            seen = Seen(one.seat, TOMB.known_to(state, one.seat), PACK, one.step, one.options)
            if not any(PLANNER.standing_moves(order, seen) for order in days):
                asked.add((one.seat == state.facing, type(one.step).__name__))
    assert {(True, "Act"), (True, "MeetCreature")} <= asked
    assert all(is_own for is_own, _ in asked)
