"""The agenda: in which order steps run, and where they stop."""

from typing import ClassVar

import pytest

from domain.kernel.chance import SeededLuck
from domain.kernel.engine import Engine
from domain.kernel.errors import EndlessRules
from domain.kernel.event import Event
from domain.kernel.position import GO_ON, Agenda, Position
from domain.kernel.steps import Choice, Step
from tests.support.toy.ruleset import BAZAAR

ENGINE = Engine(BAZAAR, None, SeededLuck(b"seed"))


class Said(Event, frozen=True):
    word: str

    def evolve(self, state):
        return state + self.word


class Say(Step, frozen=True):
    word: str
    then: tuple = ()
    together: tuple = ()

    def run(self, play):
        play.emit(Said(self.word))
        play.then(*self.then)
        play.together(*self.together)


class Instead(Step, frozen=True):
    steps: tuple = ()

    def run(self, play):
        play.instead(*self.steps)


class Pick(Choice, frozen=True):
    """Offers each of its letters that nobody has said yet."""

    letters: str

    def options(self, state, pack):
        return {letter: letter for letter in self.letters if letter not in state}

    def choose(self, play, option):
        play.emit(Said(option))


class Confirm(Pick, frozen=True):
    always_ask: ClassVar = True


class Forever(Step, frozen=True):
    def run(self, play):
        play.then(self)


def run(*steps):
    return ENGINE.run(Position("", Agenda(steps[::-1]), {}))


def pick(now, seat, letter):
    return ENGINE.decide(now.position, next(d for d in now.decisions if d.seat == seat), letter)


def offered(now):
    return {decision.seat: "".join(decision.options) for decision in now.decisions}


def test_what_a_step_sets_off_runs_before_what_was_planned_earlier():
    done = run(Say("a", then=(Say("b", then=(Say("c"),)), Say("d"))), Say("e"))

    assert done.position == Position("abcde", Agenda(), {})
    assert done.events == [Said(word) for word in "abcde"]


def test_steps_run_until_one_needs_a_decision_and_go_on_after_it():
    asked = run(Say("a"), Pick(1, "xy"), Say("b"))

    assert (asked.position.state, offered(asked)) == ("a", {1: "xy"})
    assert pick(asked, 1, "y").position.state == "ayb"


def test_a_move_leaves_the_position_that_it_was_made_from_as_it_was():
    asked = run(Pick(0, "xy"), Say("b"))

    assert [pick(asked, 0, letter).position.state for letter in "xyx"] == ["xb", "yb", "xb"]


def test_a_lone_option_is_taken_unasked_and_an_empty_decision_is_dropped():
    assert run(Pick(0, "x"), Pick(0, ""), Confirm(0, ""), Say("b")).position.state == "xb"


def test_a_decision_can_insist_on_being_asked():
    assert offered(run(Confirm(0, "x"))) == {0: "x"}


@pytest.mark.parametrize(("order", "said"), [([(0, "x"), (1, "p")], "ax!pz"), ([(1, "p"), (0, "x")], "apx!z")])
def test_seats_that_decide_together_may_answer_in_any_order_and_the_rest_waits(order, said):
    now = run(Say("a", together=([Pick(0, "xy"), Say("!")], [Pick(1, "pq")]), then=(Say("z"),)))
    assert offered(now) == {0: "xy", 1: "pq"}

    for seat, letter in order:
        now = pick(now, seat, letter)

    assert (now.position.state, now.decisions) == (said, [])


def test_one_seats_move_narrows_anothers_open_decision():
    now = run(Say("", together=([Pick(0, "xyz")], [Pick(1, "xyz")])))

    assert offered(pick(now, 1, "y")) == {0: "xz"}


def test_a_later_lanes_work_reaches_an_earlier_lanes_options():
    assert offered(run(Say("", together=([Pick(0, "xyz")], [Say("x")])))) == {0: "yz"}


def test_a_seat_with_two_lanes_is_asked_one_thing_at_a_time():
    now = run(Say("", together=([Pick(0, "xy")], [Pick(0, "pq")])))

    assert offered(now) == {0: "xy"}
    assert offered(pick(now, 0, "x")) == {0: "pq"}


def test_a_step_can_drop_all_that_was_planned_even_from_within_a_lane():
    lanes = ([Pick(0, "xy"), Instead((Say("!"),)), Say("no")], [Pick(1, "pq")])

    done = pick(run(Say("", together=lanes), Say("never")), 0, "x")

    assert (done.position, done.decisions) == (Position("x!", Agenda(), {}), [])


def test_rules_that_never_come_to_rest_are_stopped():
    with pytest.raises(EndlessRules, match="never end"):
        run(Forever())


def test_a_stored_decision_that_a_new_rule_left_without_options_can_still_be_passed():
    stranded = Position("xy", Agenda((Say("b"), Pick(0, "xy"))), {})

    (decision,) = ENGINE.decisions(stranded)

    assert list(decision.options) == [GO_ON]
    assert ENGINE.decide(stranded, decision, GO_ON).position.state == "xyb"
