"""A comparison names both choices in plain words, and gives no secret away."""

import re
from itertools import islice, pairwise
from random import Random

import pytest

from domain.kernel.comparison import Course
from tests.conformance.test_secrets import assert_keeps, assert_reads_well
from tests.conformance.test_twins import SECRETIVE, stored
from tests.support.api import Guest
from tests.support.calls import call, consent, fork, read
from tests.support.playthrough import FIRST_TABLES
from tests.support.twins import script_of, twins

RAW = re.compile(r"[→←]|->|\w_\w|\bcount\b|\b(True|False|None)\b|Seat \d,")


def assert_plain(sentences) -> None:
    assert_reads_well(*sentences)
    assert [one for one in sentences if RAW.search(one) or not (one[0].isupper() and one.endswith("."))] == []


def choices(decision) -> dict[str, str]:
    return {move["label"]: move["id"] for move in decision["moves"]}


@pytest.mark.parametrize("played", FIRST_TABLES, ids=lambda played: played.ruleset.id)
def test_the_first_sentence_names_both_choices_and_none_is_raw(guest, work, played):
    game = guest.play(guest.start(ruleset=played.ruleset.id, seed=3), 6)
    while len(choices(game["decisions"][0])) < 2 or game["decisions"][0]["seat"] != 0:
        game = guest.move(game)
    (first, first_id), (second, second_id), *_ = choices(game["decisions"][0]).items()
    branch = guest.move(fork(guest, game, "What if"), second_id)
    guest.play(guest.move(game, first_id), 10)

    early = read(guest, game, "compare", a="main", b="What if")
    call(guest, game, "play-outs", 202, branch="What if")
    work()
    late = read(guest, game, "compare", a="main", b="What if")

    for found in (early, late):
        assert found["parted"] == {"at": branch["head"], "a": first, "b": second}
        assert f"“{first}” on the main line, and “{second}” in “What if”" in found["summary"][0]
        assert 3 < len(found["summary"]) <= 8
        assert_plain(found["summary"])
    assert "chance to win" in early["summary"][2]
    assert re.search("the game ended|the party (won|lost) quest 1", late["summary"][2])


def test_stages_never_fall_and_their_words_show_no_secret(played):
    ruleset, pack, seat = played.ruleset, played.pack, played.seed % played.setup.seats
    comparer, states = ruleset.comparer_of(played.setup.variant), played.states
    assert all(one <= other for one, other in pairwise(map(comparer.stage, states)))

    for state in states[:: len(states) // 20 + 1] + states[-1:]:
        start, known = ruleset.known_to(states[0], seat), ruleset.known_to(state, seat)
        traits = list(comparer.traits(known, pack))
        went = comparer.went(Course(start, known, (), pack, str, None))
        assert len({(trait.subject, trait.topic) for trait in traits}) == len(traits)
        assert_reads_well(went, *(getattr(trait, "words", trait.verb) for trait in traits))
        assert_keeps(played.probe.secrets(state, pack, seat), (went, traits))


@pytest.mark.parametrize("played", [table for table in SECRETIVE if table.level == "standard"], ids=str)
def test_two_games_that_differ_only_in_secrets_are_compared_alike(played, app, http, toy, monkeypatch):
    people = [Guest(http, f"Player {seat + 1}") for seat in range(played.setup.seats)]
    cooperative = played.ruleset.variant(played.setup.variant).cooperative
    at, twin = min(islice(twins(played, 0, Random(1)), 6), key=lambda pair: pair[0])
    last, seen = min(len(twin.transitions) - 1, at + 6), []
    for script in (script_of(played), twin):
        with app.app_context():
            game = {"id": stored(played, script, last, people, monkeypatch), "branch": "main"}
        first = max(0, at - 1)
        if call(people[0], game, "branches", 201 if cooperative else 202, name="Again", at=first)["pending"]:
            for person in people[1:]:
                consent(person, game)
        for mover, move in script.moves[first : min(first + 3, last)]:
            people[mover].move(game | {"branch": "Again"}, move)
        answers = [read(people[0], game, "compare", a="main", b=b) for b in ("main@0", "Again")]
        seen.append([(one["summary"], one["parted"]) for one in answers])

    assert seen[0] == seen[1]
    assert ("chance to win" in str(seen)) == cooperative
