"""Resigning, giving up a quest and abandoning a game."""

import pytest

from domain.games import RULESETS
from events.store.rebuild import rebuild_game
from service.adapters.database import connection, db
from service.timeline import endings
from tests.support.api import BOT, ME, OPEN, Guest, body
from tests.support.calls import call, consent, export, read, undo, upload
from tests.support.forging import Forgery

PAGES = ("", "/history", "/chronicle", "/statistics", "/audit", "/seats", "/branches", "/ending")


@pytest.fixture
def survives(app, guest):
    """Asserts that a game is the same after a rebuild, passes its audit, and ends alike when imported."""

    def check(game):
        game = guest.look(game)
        with app.app_context():
            rebuild_game(connection(), game["id"], RULESETS)
            db.session.commit()
        assert guest.look(game) == game
        assert read(guest, game, "audit")["ok"]
        copy = upload(guest, export(guest, game))
        assert (copy["result"], copy["head"]) == (game["result"], game["head"])

    return check


@pytest.fixture
def sweep(app):
    def once() -> None:
        with app.app_context():
            endings.sweep()

    return once


def record_of(person):
    overall = person.items("/statistics")[0]["overall"]
    return {name: overall[name] for name in ("finished", "won", "resigned", "abandoned", "given_up") if overall[name]}


def headline(person, game):
    return read(person, game, "digest")["headline"]


def test_of_two_rivals_the_other_wins(guest, friend, other, rivals, survives):
    game = call(guest, rivals, "resignation")

    reason = f"{guest.name} resigns, and {friend.name} wins."
    assert (game["status"], game["result"]) == ("finished", {"winners": [1], "reason": reason, "kind": "resigned"})
    assert headline(friend, game) == f"{guest.name} resigns, and you win."
    assert read(guest, game, "chronicle")["chapters"][-1]["deciding"]["text"] == reason
    assert f"{friend.name} won by resignation" in other.open("/").text(".game-card")
    assert (record_of(guest), record_of(friend)) == ({"finished": 1, "resigned": 1}, {"finished": 1, "won": 1})
    assert read(guest, game, "audit")["seed"]
    call(friend, game, "resignation", 409)
    survives(game)


def test_a_resignation_is_taken_back_only_by_consent(guest, friend, rivals):
    undo(guest, call(guest, rivals, "resignation"), 202)

    assert consent(friend, rivals)["status"] == "playing"
    guest.move(rivals)


def test_of_three_rivals_the_others_play_on_until_one_is_left(http, guest, friend, survives):
    third, game = Guest(http, "Cy"), guest.start(ME, OPEN, OPEN, ruleset="mummys-tomb", seed=1)
    friend.join(game), third.join(guest.look(game))
    before = guest.look(game)

    after = call(friend, game, "resignation")

    assert (after["status"], after["my_seats"], after["seats"][1]["kind"]) == ("playing", [], "bot")
    assert guest.look(game)["decisions"] == before["decisions"]
    assert headline(guest, game) == f"{friend.name} resigns, and a bot plays on in their place."
    assert f"{friend.name} resigns" in str(read(guest, game, "chronicle")["chapters"][-1]["paragraphs"])
    assert friend.request("PUT", f"/games/{game['id']}/seats/1", json=ME).status_code == 403
    call(friend, game, "chat", 201, text="Good luck")
    assert record_of(friend) == {"finished": 1, "resigned": 1}
    assert call(third, game, "resignation")["result"]["winners"] == [0]
    survives(game)


def test_one_ally_cannot_end_the_campaign_for_all(guest, friend, allies):
    assert call(friend, allies, "resignation")["status"] == "playing"

    result = call(guest, allies, "resignation")["result"]

    assert (result["winners"], result["kind"]) == ([], "resigned")
    assert read(guest, allies, "corrections")["items"] == []


def test_a_rival_at_a_shared_device_resigns_alone(guest, toy):
    assert call(guest, guest.start(ME, ME), "resignation", seat=1)["result"]["winners"] == [0]


@pytest.mark.parametrize("ruleset", ["warhammer-quest", "adventurers", "mummys-tomb", "adventure-land", "butkintuch"])
def test_every_game_can_be_resigned_on_its_pages(guest, host, ruleset, survives):
    game = guest.play(guest.start(ME, BOT, ruleset=ruleset, seed=1), 2)

    host.open(f"/games/{game['id']}").follow("End or leave").press("Resign")

    assert "resign" in host.text(".result").lower()
    for page in (*PAGES, "/review"):
        assert host.client.get(f"/games/{game['id']}{page}").status_code == 200, page
    survives(game)


def test_a_quest_that_is_given_up_is_lost_and_the_campaign_goes_on(guest, friend, host, allies, play_bots, survives):
    while not guest.look(allies)["caption"].startswith("Quest 1"):
        guest.play(allies, 1), friend.play(allies, 1), play_bots(allies)

    assert call(guest, allies, "proposals", 202, kind="give_up")["pending"]["waiting_for"] == [1]
    game = consent(friend, allies)

    assert (game["status"], game["caption"]) == ("playing", "Settlement after quest 1")
    assert headline(guest, game) == "The party gives up, and the quest is lost."
    summary = next(one["summary"] for one in read(guest, game, "chronicle")["chapters"] if "Quest 1" in one["title"])
    assert (summary["won"], summary["given_up"]) == (False, True)
    assert [one["kind"] for one in read(guest, game, "statistics")["endings"]] == ["given_up"]
    assert record_of(friend) == {"given_up": 1}
    assert "1 quest given up" in host.open("/statistics").text()
    call(guest, game, "proposals", 422, kind="give_up")
    survives(game)


def test_giving_up_a_delve_ends_it(guest, host, work, survives):
    game = guest.start(ME, ME, ruleset="warhammer-quest", variant="delve", seed=1)
    while "round" not in game["caption"]:
        game = guest.move(game)

    host.open(f"/games/{game['id']}/ending").press("Give up the quest")

    result = {"winners": [], "reason": "The party gives up. The delve is lost.", "kind": "given_up"}
    assert guest.look(game)["result"] == result
    guest.get(f"/games/{game['id']}/review"), work()
    read(guest, game, "review")
    survives(game)


def test_a_game_is_abandoned_when_all_agree(guest, friend, host, other, rivals, survives):
    host.open(f"/games/{rivals['id']}/ending").press("Ask to abandon it")
    assert guest.look(rivals)["status"] == "playing"

    other.open(f"/games/{rivals['id']}").press("Agree")

    result = {"winners": [], "reason": "The game is abandoned. Nobody wins.", "kind": "abandoned"}
    assert (guest.look(rivals)["result"], other.text(".result")) == (result, "Abandoned")
    assert record_of(guest) == record_of(friend) == {"abandoned": 1}
    survives(rivals)


def test_a_logbook_is_abandoned_and_not_resigned(guest, host, survives):
    game = guest.start(ME, ME, ruleset="warhammer-quest", variant="logbook")

    call(guest, game, "resignation", 422)

    assert call(guest, game, "proposals", 202, kind="abandon")["result"]["kind"] == "abandoned"
    for page in PAGES:
        host.open(f"/games/{game['id']}{page}")
    survives(game)


def test_a_week_of_silence_counts_as_yes(guest, friend, allies, wait, sweep, play_bots, work, survives):
    body(guest.request("PATCH", f"/games/{allies['id']}", json={"pace": "days"}))
    call(guest, allies, "proposals", 202, kind="abandon")
    play_bots(allies), work()
    wait(days=6, hours=23), sweep()
    assert guest.look(allies)["pending"]["kind"] == "abandon"

    wait(hours=1), sweep()

    assert guest.look(allies)["result"]["kind"] == "abandoned"
    assert any(f"no answer from {friend.name}" in one["text"] for one in read(guest, allies, "audit")["changes"])
    survives(allies)


@pytest.mark.parametrize("objection", [lambda friend, game: consent(friend, game, False), Guest.move])
def test_a_refusal_or_a_move_is_not_silence(guest, friend, rivals, wait, sweep, objection):
    guest.move(rivals, "rest")
    call(guest, rivals, "proposals", 202, kind="abandon")
    objection(friend, rivals)

    wait(days=8), sweep()

    assert guest.look(rivals)["status"] == "playing"


def test_a_file_in_which_the_resigner_wins_is_refused(guest, rivals):
    game = call(guest, rivals, "resignation")
    forgery = Forgery(export(guest, game))
    forgery.entry(rivals["version"] + 1)["winners"] = [0]

    assert "resigned seat has won" in str(upload(guest, forgery.sealed(), 422))


def test_the_redo_of_an_agreed_undo_asks_first_and_is_told(guest, friend, host, other, rivals):
    guest.move(rivals, "roll")
    undo(guest, rivals, 202), consent(friend, rivals)

    host.open(f"/games/{rivals['id']}").press("Redo")
    assert "Everybody agreed to this undo" in host.text()
    assert guest.look(rivals)["head"] == rivals["head"]
    host.press("Redo anyway")

    news = other.open(f"/games/{rivals['id']}").text("#news")
    assert news == f"{guest.name} brought back what everybody had agreed to undo."


@pytest.mark.parametrize("variant", ["campaign", "logbook"])
def test_an_abandoned_campaign_is_compared_as_neither_won_nor_lost(guest, variant):
    game = guest.start(ME, ME, ruleset="warhammer-quest", variant=variant)
    guest.post(f"/games/{game['id']}/proposals", {"kind": "abandon"})
    call(guest, game, "branches", 201, name="on", at=0)

    summary = " ".join(read(guest, game, "compare", a="main", b="on")["summary"])

    assert "the game is abandoned" in summary
    assert "campaign was" not in summary
