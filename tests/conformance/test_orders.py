"""An order is played once or not at all, stops when it should, and tells a rival nothing."""

import re
from dataclasses import dataclass
from functools import cache
from random import Random

import pytest

from domain.kernel.orders import Followed, Order, Plan, follow
from domain.kernel.ruleset import Seen, Setup
from domain.kernel.steps import Choice
from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.moves import Listener
from events.store.stored_ledger import Journal
from service.adapters import jobs
from service.adapters.database import db
from service.play.table import open_unchecked
from tests.conformance.test_secrets import assert_keeps, assert_reads_well
from tests.service.play.test_chat_and_stream import follow as open_stream
from tests.service.play.test_chat_and_stream import heard
from tests.support import calls
from tests.support.api import ME, OPEN, body
from tests.support.calls import give_orders, orders
from tests.support.pages import Reader
from tests.support.playthrough import FIRST_TABLES, Playthrough
from tests.support.processes import wait_until
from tests.support.telling import told
from tests.support.toy.ruleset import BAZAAR
from tests.support.toy.steps import Bid

MOMENTS = 25
"""Of each seeded game."""
MOVES_AFTER = 8
DUELS = [
    one if one.setup.seats > 1 else Playthrough(one.ruleset, Setup(one.setup.variant, 2), "standard", one.seed)
    for one in FIRST_TABLES
]
NEW_EACH_TIME = re.compile(r'(?:name="csrf_token" value|data-csrf)="[^"]*"|once=[\w-]+|just now|\d+ minutes? ago')


def each(tables):
    return pytest.mark.parametrize("duel", tables, ids=lambda one: one.ruleset.id)


def seen_by(played, state, decision) -> Seen:
    options = decision.step.options(state, played.pack)
    return Seen(decision.seat, played.ruleset.known_to(state, decision.seat), played.pack, decision.step, options)


def questions(played, most=None):
    asked = [(move.before.position.state, move.decision) for move in played.moves]
    asked = [(state, decision) for state, decision in asked if isinstance(decision.step, Choice)]
    return Random(played.seed).sample(asked, min(most, len(asked))) if most else asked


def offers(played, state, seat):
    planner, known = played.ruleset.planner, played.ruleset.known_to(state, seat)
    return list(planner.orders(known, played.pack, seat)), list(planner.standing_orders(known, played.pack, seat))


def outcome(played, state, decision, order):
    seen = seen_by(played, state, decision)
    return follow(played.ruleset.planner, played.ruleset, Plan((order,)), seen, Random(0))


def test_a_game_offers_orders_that_read_well_and_depend_on_no_secret(played):
    found, rng = set(), Random(played.seed)
    for state, _ in questions(played, MOMENTS):
        seat = rng.randrange(played.setup.seats)
        for_a_turn, standing = offered = offers(played, state, seat)
        found.update(for_a_turn)

        assert len({order.id for order in for_a_turn}) == len(for_a_turn)
        assert len({order.id for order in standing}) == len(standing)
        assert_reads_well(*(order.label for order in (*for_a_turn, *standing)))
        assert_keeps(played.probe.secrets(state, played.pack, seat), offered)
        assert offers(played, played.probe.disguise(state, played.pack, seat, rng), seat) == offered
    assert found


def test_an_order_makes_a_legal_move_that_depends_on_no_secret(played):
    planner, rng, made = played.ruleset.planner, Random(played.seed), 0
    starts = [one for one in questions(played, 4 * MOMENTS) if planner.opens_turn(seen_by(played, *one))]
    for state, decision in starts[:MOMENTS]:
        for_a_turn, _ = offers(played, state, decision.seat)
        for order in rng.sample(for_a_turn, min(2, len(for_a_turn))):
            answer = outcome(played, state, decision, order)
            disguised = played.probe.disguise(state, played.pack, decision.seat, rng)
            assert outcome(played, disguised, decision, order) == answer
            if isinstance(answer, Followed):
                assert answer.move in decision.options
                made += 1
    assert made


def standing_orders_that_show_a_hand(played) -> set[str]:
    """All secrets are dealt afresh, the seat's own too."""
    planner, rng, telling = played.ruleset.planner, Random(played.seed), set()
    for state, decision in questions(played, 4 * MOMENTS) if played.ruleset.has_secrets else ():
        sights = [
            seen_by(played, one, decision) for one in (state, played.probe.disguise(state, played.pack, None, rng))
        ]
        for order in planner.standing_orders(sights[0].known, played.pack, decision.seat):
            if len({bool(planner.standing_moves(order.id, seen)) for seen in sights}) > 1:
                telling.add(order.id)
    return telling


def test_whether_a_standing_order_answers_depends_on_no_hand(played):
    assert standing_orders_that_show_a_hand(played) == set()


def test_a_standing_order_that_bids_only_high_cards_would_be_noticed(monkeypatch):
    def high_bids(_, seen):
        return [move for move in seen.options if isinstance(seen.choice, Bid) and move > "bid:card-20"]

    monkeypatch.setattr(BAZAAR.planner, "standing_moves", high_bids)

    assert standing_orders_that_show_a_hand(Playthrough(BAZAAR, Setup("long", 2))) == {"bid:bot"}


@dataclass(frozen=True)
class Moment:
    at: int
    """The order is given at this head, and the next move is another seat's."""
    seat: int
    order: Order


def idle_seats(played, at):
    return sorted(set(range(played.setup.seats)) - {one.seat for one in played.transitions[at].decisions})


@cache
def before_a_turn(ruleset_id) -> Moment:
    """The first at which one move by another lets an order begin."""
    (played,) = [one for one in DUELS if one.ruleset.id == ruleset_id]
    for at, move in enumerate(played.moves):
        for decision in move.after.decisions:
            if decision.seat in idle_seats(played, at) and isinstance(decision.step, Choice):
                for order in offers(played, played.states[at], decision.seat)[0]:
                    answer = outcome(played, played.states[at + 1], decision, order)
                    if isinstance(answer, Followed) and answer.plan.under_way:
                        return Moment(at, decision.seat, order)
    raise AssertionError("No order can ever begin.")


class Sitting:
    """A seeded game at that moment, with the order's seat held by `owner` and the others by `rival`."""

    def __init__(self, played, moment, rival, owner, work) -> None:
        self.played, self.moment, self.rival, self.owner, self.work = played, moment, rival, owner, work
        seats = [OPEN if seat == moment.seat else ME for seat in range(played.setup.seats)]
        self.game = rival.start(*seats, ruleset=played.ruleset.id, variant=played.setup.variant, seed=played.seed)
        owner.join(self.game)
        for at in range(moment.at):
            self.replay(at)

    def replay(self, at) -> None:
        move = self.played.moves[at]
        person = self.owner if move.decision.seat == self.moment.seat else self.rival
        (asked,) = [one for one in person.look(self.game)["decisions"] if one["seat"] == move.decision.seat]
        calls.call(person, self.game, "moves", 201, decision=asked["id"], move=move.id)

    def give(self, times=1, stop="decisive") -> None:
        give_orders(self.owner, self.game, *[self.moment.order.id] * times, stop=stop)

    def hand_over(self) -> None:
        self.replay(self.moment.at)

    def play_on(self) -> None:
        for _ in range(MOVES_AFTER):
            self.work()
            if person := next((one for one in (self.rival, self.owner) if one.look(self.game)["decisions"]), None):
                person.move(self.game)
        self.work()

    def agree(self, asked) -> None:
        if asked.status_code == 202:
            calls.consent(self.rival, self.game)
        else:
            body(asked)

    def take_back_to(self, head) -> None:
        self.agree(self.owner.post(f"/games/{self.game['id']}/undo", {"to": head}))
        assert self.owner.look(self.game)["head"] == head

    @property
    def left(self) -> int:
        return len(orders(self.owner, self.game)["orders"])

    @property
    def ordered(self) -> list[tuple[int, str]]:
        return [(move["n"], move["label"]) for move in self.owner.history(self.game) if move["ordered"]]

    def turns_played(self, app) -> int:
        """By order, as the game's planner counts turns."""
        turns = set()
        heads = [number - 1 for number, _ in self.ordered]
        with app.app_context():
            table = open_unchecked(self.game["id"])
            main = table.branch("main")
            for position in (table.replay.position(main, head) for head in heads):
                (asked,) = [one for one in table.decisions(main, position) if one.seat == self.moment.seat]
                turns.add(self.played.ruleset.planner.turn(seen_by(self.played, position.state, asked)))
        return len(turns - {None})


@pytest.fixture
def sit(duel, guest, friend, work):
    return lambda moment=None: Sitting(duel, moment or before_a_turn(duel.ruleset.id), guest, friend, work)


def repeat_the_job(app, table) -> None:
    with app.app_context():
        jobs.add_for_each([table.game["id"]], jobs.Kind.ORDER)
        db.session.commit()
    table.work()


@each(DUELS)
def test_an_order_is_played_once_though_its_job_comes_again(sit, app):
    table = sit()
    table.give()
    repeat_the_job(app, table)
    assert (table.ordered, table.left) == ([], 1)

    table.hand_over()
    table.work()
    once = table.ordered
    repeat_the_job(app, table)
    assert table.ordered == once

    table.play_on()
    assert (table.turns_played(app), table.left) == (1, 0)


@each(DUELS)
def test_a_fault_between_the_move_and_the_commit_neither_plays_nor_uses_up_the_order(sit, app, wait, monkeypatch):
    def save_and_fail(journal, save=Journal.save):
        save(journal)
        raise OSError("The disk is full.")

    table = sit()
    table.give()
    table.hand_over()
    with monkeypatch.context() as failing:
        failing.setattr(Journal, "save", save_and_fail)
        table.work(1)
    assert (table.ordered, table.left) == ([], 1)

    wait(minutes=1)
    table.work()

    assert (table.turns_played(app), table.left) == (1, 0)


def test_an_order_whose_worker_is_killed_before_the_commit_is_played_once_by_the_next(guest, serve, tmp_path):
    game, hanging = guest.start(variant="long"), tmp_path / "hanging"
    doomed = serve(toy=True, TOY_HANGS_IN_AN_ORDER=str(hanging))
    give_orders(guest, game, "rest", "roll", seat=0)
    doomed.until(hanging.exists, "the order's move was written")
    doomed.kill()
    assert (guest.look(game)["head"], len(orders(guest, game, seat=0)["orders"])) == (0, 2)

    serve(toy=True)
    wait_until(lambda: guest.look(game)["head"], "the order to be played")

    assert [(move["label"], move["ordered"]) for move in guest.history(game) if move["n"]] == [("Rest", True)]
    assert [order["id"] for order in orders(guest, game, seat=0)["orders"]] == ["roll"]


@each(DUELS)
@pytest.mark.parametrize("was_begun", [False, True], ids=["waiting", "begun"])
def test_no_order_is_played_after_an_undo(sit, was_begun):
    table = sit()
    table.give(times=2)
    table.hand_over()
    if was_begun:
        table.work(1)
    assert len(table.ordered) == was_begun

    table.take_back_to(table.moment.at)
    table.hand_over()
    table.work()

    assert (table.ordered, table.left) == ([], 0)


@each(DUELS)
def test_a_redo_brings_back_an_orders_move_and_not_the_order(sit):
    table = sit()
    table.give(times=2)
    table.hand_over()
    table.work(1)
    once = table.ordered

    table.take_back_to(table.moment.at + 1)
    table.agree(table.owner.post(f"/games/{table.game['id']}/redo", {}))
    table.work()

    assert (table.ordered, table.left) == (once, 0)


@each(DUELS)
@pytest.mark.parametrize(
    ("weight", "stop", "touched", "is_played"),
    [
        (Weight.NOTABLE, "notable", True, False),
        (Weight.DECISIVE, "decisive", True, False),
        (Weight.NOTABLE, "decisive", True, True),
        (Weight.DECISIVE, "notable", False, True),
    ],
)
def test_a_beat_just_before_the_turn_stops_an_order_by_its_weight(sit, monkeypatch, weight, stop, touched, is_played):
    table = sit()
    table.give(stop=stop)
    table.hand_over()
    touches = (table.moment.seat if touched else 1 - table.moment.seat,)
    monkeypatch.setattr(Listener, "beats", lambda *_: [Beat("The roof falls in.", weight, touches)])

    table.work(1)

    assert bool(table.ordered) == is_played
    assert orders(table.owner, table.game)["stopped"] == (None if is_played else "The roof falls in.")


@each([one for one in DUELS if one.ruleset.id == "adventure-land"])
@pytest.mark.parametrize(("weight", "goes_on"), [(Weight.NOTABLE, True), (Weight.DECISIVE, False)])
def test_a_beat_of_an_orders_own_drops_the_later_ones_and_cuts_its_turn_short_only_if_decisive(
    sit, monkeypatch, weight, goes_on
):
    """There a turn always takes several moves."""
    table = sit()
    table.hand_over()
    table.give(times=2, stop="notable")
    table.work(1)
    monkeypatch.setattr(Listener, "beats", lambda *_: [Beat("You find a crown.", weight, (table.moment.seat,))])

    table.work()

    assert (len(table.ordered) > 1, table.left) == (goes_on, 0)


@each([one for one in DUELS if one.ruleset is not BAZAAR])
def test_no_order_outlives_a_notable_beat_of_the_games_own(sit, duel):
    at, seat, text = min(
        (one.at - 1, seat, one.beat.text)
        for seat in range(duel.setup.seats)
        for one in told(duel, seat)
        if one.at and one.beat.weight >= Weight.NOTABLE and seat in one.beat.touches
        if seat in idle_seats(duel, one.at - 1) and offers(duel, duel.states[one.at - 1], seat)[0]
    )
    table = sit(Moment(at, seat, offers(duel, duel.states[at], seat)[0][0]))
    table.give(times=4, stop="notable")

    table.hand_over()
    assert table.left == 0, text
    assert orders(table.owner, table.game)["stopped"]
    table.play_on()

    assert table.ordered == []


@each([one for one in DUELS if not one.ruleset.variant(one.setup.variant).cooperative])
def test_until_it_is_played_a_rival_sees_the_same_with_an_order_and_without(sit, app):
    table = sit()
    rival, path, browser = table.rival, f"/games/{table.game['id']}", Reader.of(app, table.rival)

    def sights():
        routes = ["/games", *(path + route for route in ("", "/history", "/digest", "/orders", "/branches", "/export"))]
        found = {route: rival.get(route).text for route in routes}
        for page in ("/", path, f"{path}/history", f"{path}/seats"):
            response = browser.client.get(page)
            assert response.status_code == 200
            found[f"page {page}"] = NEW_EACH_TIME.sub("", response.text)
        return found

    sights()  # A first look marks the news as read.
    without, version = sights(), rival.look(table.game)["version"]
    with open_stream(app, rival, table.game) as stream:
        standing = {one["question"]: one["id"] for one in orders(table.owner, table.game)["standing_offered"]}
        give_orders(table.owner, table.game, table.moment.order.id, standing=list(standing.values()))
        table.work()

        for name, sight in sights().items():
            assert sight == without[name], name
        orders(rival, table.game, 403, seat=table.moment.seat)
        table.hand_over()
        assert heard(stream) == [(version + 1, "MoveMade")]
