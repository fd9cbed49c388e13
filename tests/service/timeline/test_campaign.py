"""Rewinding a whole campaign of Warhammer Quest."""

import re
from pathlib import Path

import pytest

from domain.games import RULESETS
from domain.kernel.ruleset import Setup
from tests.support.api import ME, OPEN, body
from tests.support.calls import consent, export, fork, read, redo, undo, upload
from tests.support.forging import Forgery, upload_forgeries
from tests.support.playthrough import Playthrough

GAME = "warhammer-quest"
FORMAT_PAGE = Path(__file__).parents[3] / "docs" / "export-format.md"


@pytest.fixture(scope="module")
def played():
    """A campaign in which both heroes take a turn in the second round of the second quest."""
    campaigns = (Playthrough(RULESETS[GAME], Setup("campaign", 2), "random", seed) for seed in range(20))
    return next(one for one in campaigns if len(turns_of_that_round(one)) == 2)


def turns_of_that_round(played):
    """The moves after which they start."""
    turns = (first_move_where(played, quest_number=2, round=2, phase="hero", active=seat) for seat in (0, 1))
    return sorted(at for at in turns if at is not None)


def play(guest, game, played, last):
    """Make the campaign's moves, from the game's head up to move `last`."""
    for move in played.moves[game["head"] : last]:
        asked = next(decision["id"] for decision in game["decisions"] if decision["seat"] == move.decision.seat)
        answer = {"decision": asked, "move": move.id, "branch": game["branch"]}
        game = body(guest.post(f"/games/{game['id']}/moves", answer), 201)
    return game


def first_move_where(played, **fields):
    ruleset = played.ruleset
    views = enumerate(ruleset.view(ruleset.known_to(state, 0), played.pack, 0) for state in played.states)
    return next((at for at, view in views if all(getattr(view, name) == fields[name] for name in fields)), None)


@pytest.fixture
def campaign(guest, played):
    return guest.start(ME, ME, ruleset=GAME, seed=played.seed)


def test_an_undo_goes_to_the_start_of_the_turn_the_round_the_quest_the_settlement_and_the_quest_before(
    guest, campaign, played
):
    second_round = first_move_where(played, quest_number=2, round=2, stage="quest")
    second_turn = turns_of_that_round(played)[1]
    before = play(guest, campaign, played, second_turn + 1)
    stops = [
        ("turn", second_turn),
        ("round", second_round),
        ("chapter", first_move_where(played, quest_number=2, stage="quest")),
        ("chapter", first_move_where(played, stage="settlement")),
        ("chapter", first_move_where(played, stage="quest")),
    ]

    assert [(span, undo(guest, campaign, span=span)["at"]) for span, _ in stops] == stops

    for _ in stops:
        game = redo(guest, campaign)
    assert game["view"] == before["view"]
    assert play(guest, undo(guest, campaign, to=0), played, before["head"])["view"] == before["view"]


def test_a_finished_campaign_is_branched_at_a_settlement_compared_audited_and_moved(guest, friend, campaign, played):
    ended = play(guest, campaign, played, len(played.moves))
    settlement = first_move_where(played, stage="settlement")

    side = guest.play(fork(guest, ended, "again", settlement, luck="fresh"), 30)
    copy = upload(friend, export(guest, ended))

    changes = read(friend, copy, "compare", a=f"main@{settlement}", b="again")["changes"]
    assert {"Stage: settlement → quest", "Quest number: 1 → 2"} <= {change["text"] for change in changes}
    assert (copy["result"], copy["view"]) == (ended["result"], ended["view"])
    assert friend.look(copy, branch="again")["view"] == side["view"]
    assert friend.move(copy | {"branch": "again"})["head"] == settlement + 31
    audit = read(friend, copy, "audit")
    assert (audit["ok"], audit["luck"]["derived"]) == (True, sum(len(one.fates) for one in played.transitions))
    assert [die["name"] for die in audit["dice"]] == ["enemy-dice", "hero-dice"]


def test_the_page_on_the_format_is_enough_to_write_the_file_and_to_derive_every_outcome(guest, campaign, played):
    content = export(guest, play(guest, campaign, played, len(played.moves)))
    file, documented = Forgery(content), {}
    exec(re.findall(r"```python\n(.*?)```", FORMAT_PAGE.read_text(encoding="utf-8"), re.DOTALL)[0], documented)
    seed = bytes.fromhex(file.entry(-1)["value"])

    assert file.sealed() == content
    rolls = [(fate, record["entry"]["events"]) for record in file.records for fate in record["entry"].get("fates", ())]
    assert any("weights" in fate["odds"] for fate, _ in rolls)
    for fate, events in rolls:
        assert documented["outcomes"](seed, fate) == events[fate["event"]]["outcomes"]


def test_friends_branch_and_export_freely_but_must_agree_to_take_back_a_roll(guest, friend):
    game = friend.join(guest.start(ME, OPEN, ruleset=GAME, seed=1))
    for mover in (guest, friend) * 10:
        mover.play(game, 1)
    assert read(guest, game, "audit")["dice"]

    fork(friend, game, "side", 1)
    export(friend, game)

    assert undo(guest, game, 202, span="chapter")["pending"]["waiting_for"] == [1]
    assert consent(friend, game)["view"]["round"] <= 1


def test_whatever_is_forged_is_either_refused_or_a_game_that_opens_everywhere(guest, campaign, played):
    content = export(guest, play(guest, campaign, played, 12))

    assert upload_forgeries(guest, content, 60) == {201, 422}
