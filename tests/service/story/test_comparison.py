"""Two moments, and their differences in words."""

import re

import pytest

from domain.kernel.comparison import as_clauses
from tests.support.api import ME
from tests.support.calls import call, consent, fork, moves, read


def test_a_difference_has_a_path_both_values_and_words(guest, solo):
    guest.move(solo, "rest")

    assert read(guest, solo, "compare", a="main@0", b="main@1")["changes"] == [
        {"path": "traders.0.coins", "a": 0, "b": 1, "text": "Seat 1, coins: 0 → 1"}
    ]


def test_moments_of_two_branches_are_compared_whatever_the_branches_are_called(guest, solo):
    guest.move(solo, "rest")
    card = guest.look(guest.move(fork(guest, solo, "try@1", 0), "draw"), seat=0)["view"]["traders"][0]["hand"][-1]

    assert [change["text"] for change in read(guest, solo, "compare", a="main", b="try@1@1")["changes"]] == [
        "Deck count: 26 → 25",
        "Seat 1, coins: 1 → 0",
        "Seat 1, hand count: 2 → 3",
        f"Seat 1, hand: with {card}",
    ]
    assert read(guest, solo, "compare", a="main@0", b="try@1@0")["changes"] == []


@pytest.mark.parametrize(
    ("moment", "status"),
    [("main@1", 422), ("main@-1", 422), ("main@x", 422), ("main@", 422), ("", 422), ("a\0", 422), ("other@0", 404)],
)
def test_a_moment_that_is_not_there_is_refused(guest, solo, moment, status):
    read(guest, solo, "compare", status, a="main@0", b=moment)


def test_a_move_that_was_made_again_is_not_where_the_lines_parted(guest, solo):
    moves(guest, solo, "rest", "rest")
    moves(guest, fork(guest, solo, "Again", 0), "rest", "draw")

    assert read(guest, solo, "compare", a="main", b="Again")["parted"]["at"] == 2
    assert read(guest, solo, "compare", a="main", b="Again@1")["parted"] is None
    assert read(guest, solo, "compare", a="main@0", b=guest.look(solo)["moment"])["parted"] is None


def test_the_same_choice_with_other_luck_is_told_by_what_came_of_it(guest):
    game = guest.move(guest.start(seed=1), "draw")
    tries = (guest.move(fork(guest, game, f"Try {number}", 0, luck="fresh"), "draw") for number in range(20))
    branch = next(one for one in tries if guest.look(one, seat=0)["view"] != guest.look(game, seat=0)["view"])

    found = read(guest, game, "compare", a="main", b=branch["branch"])

    assert found["parted"]["a"] == found["parted"]["b"]
    assert len(set(re.findall(r"card-\d\d", found["summary"][0]))) == 2


def test_whether_a_rival_sealed_the_same_bid_does_not_show(guest, friend, duel):
    guest.move(duel, "rest"), friend.move(duel, "rest")
    bids = [move["id"] for move in friend.look(duel)["decisions"][0]["moves"]]
    friend.move(duel, bids[0])
    told = []
    for name, bid in zip(("Same", "Other"), bids, strict=False):
        fork(friend, duel, name, 2, 202)
        friend.move(consent(guest, duel), bid)
        found = read(guest, duel, "compare", a="main", b=name)
        told.append((found["parted"], str(found["summary"]).replace(name, "")))

    assert told[0] == told[1]
    assert told[0][0]["at"] == 3
    assert read(friend, duel, "compare", a="main", b="Same")["parted"] is None


def test_a_campaign_is_compared_at_the_same_round_and_told_to_the_end_of_that_quest(guest, work):
    game = guest.start(ruleset="warhammer-quest", seed=2)
    long = fork(guest, game, "Long")
    for _ in range(2):
        call(guest, game, "play-outs", 202, branch="Long")
        work()
    short = fork(guest, long, "Short", 12, luck="fresh")
    while "round 3" not in short["caption"] or short["head"] < 20:
        short = guest.move(short)

    found = read(guest, game, "compare", a="Long", b="Short")

    assert guest.look(long, moment=found["alike"]["a"])["caption"] == short["caption"]
    assert re.match(r"In “Long”, the party (won|lost) quest 1 in \d+ rounds", found["summary"][1])
    assert "quest 2" not in str(found["summary"])
    assert found["summary"][3].startswith("As of round 3 of quest 1, ")


def test_sentences_become_clauses_and_names_stay_whole():
    assert as_clauses("Prof. Lind falls. The quest is lost.") == ["Prof. Lind falls", "the quest is lost"]


def test_where_seats_moved_in_another_order_the_choice_that_differs_is_named_too(guest, solo):
    def bid(game, seat, place):
        decision = next(one for one in guest.look(game)["decisions"] if one["seat"] == seat)
        move = decision["moves"][place]
        call(guest, game, "moves", 201, branch=game["branch"], decision=decision["id"], move=move["id"])
        return move["label"]

    branch = fork(guest, moves(guest, solo, "rest", "rest"), "Again")
    first, _ = bid(solo, 0, 0), bid(solo, 1, 0)
    _, second = bid(branch, 1, 0), bid(branch, 0, 1)

    sentence = read(guest, solo, "compare", a="main", b="Again")["summary"][0]
    assert sentence.endswith(f"Host 1 chose “{first}” on the main line, and “{second}” in “Again”.")


def test_a_line_that_is_a_quest_ahead_gives_its_result_and_no_chance_for_the_next(guest, work):
    game = guest.play(guest.start(ME, ME, ruleset="warhammer-quest", seed=2), 6)
    branch = fork(guest, game, "Ahead", 5)
    call(guest, branch, "play-outs", 202, branch="Ahead")
    work()

    summary = " ".join(read(guest, game, "compare", a="Ahead", b="main")["summary"])

    assert "chance to win quest 1" in summary
    assert "chance to win quest 2" not in summary
