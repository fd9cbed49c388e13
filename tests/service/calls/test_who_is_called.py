"""Which waits, requests, messages and ends call a player, and with what words."""

from collections import Counter
from datetime import date, timedelta

import pytest
from sqlalchemy import create_engine

from service.adapters.database import db
from service.hosting import revisions
from service.people import absences, outbox
from service.play.mentions import named_in
from tests.support import calls
from tests.support.addresses import give_email
from tests.support.api import BOT, ME, OPEN, Guest, body, first_move

DAY = 24 * 60


def subjects(posts):
    return [(post["player"], post["title"].partition(" in ")[0]) for post in posts]


def test_a_whole_campaign_sends_exactly_the_notices_that_it_should(app, http, guest, friend, hook, mailbox, posts):
    """Everybody thinks for longer than the notice delay before each step."""
    people = [guest, friend, Guest(http, "Third")]
    game = guest.start(ME, OPEN, OPEN, ruleset="warhammer-quest", seed=1, webhook=f"http://{hook.host}/")
    for person in people:
        give_email(app, person, f"{person.name}@localhost")
    for person in people[1:]:
        person.join(guest.look(game))
    game, before, mover, due = guest.look(game), set(), None, Counter()

    while not game["result"]:
        waiting = {people[seat] for seat in game["waiting_for"]}
        called = sorted(person.name for person in waiting - before - {mover})
        assert sorted(subjects(posts())) == [(name, "Your turn") for name in called], game["head"]
        due.update(called)
        mover, before = mover if mover in waiting else people[game["waiting_for"][0]], waiting
        game = body(mover.post(f"/games/{game['id']}/moves", first_move(mover.look(game))), 201)

    (end,) = posts()
    assert (end["player"], end["message"]) == (None, game["result"]["reason"])
    assert posts(3 * DAY) == []
    due.update(person.name for person in people if person is not mover)
    assert Counter(letter["To"].partition("@")[0] for letter in mailbox.received) == due
    assert 20 < due.total() < game["head"]


def test_a_notice_names_its_player_and_only_their_own_channels_tell_their_secrets(
    app, guest, listening, rivals, posts, mailbox, monkeypatch
):
    monkeypatch.setattr("service.story.briefing.Briefing.headline", property(lambda told: f"For seats {told.seats}."))
    give_email(app, listening, "friend@localhost")

    guest.move(rivals, "rest")

    (post,), (letter,) = posts(), mailbox.received
    link = f"http://localhost/games/{rivals['id']}"
    opening = f"Friend: Your turn in {rivals['title']}."
    assert (post["player"], post["url"]) == ("Friend", link)
    assert post["text"] == post["content"] == f"{opening} For seats []. Round 1 of 20. {link}"
    assert letter.get_content().splitlines()[:5:2] == [opening, "For seats [1]. Round 1 of 20.", link]


def test_a_webhook_has_the_headline_that_a_watcher_reads(http, guest, listening, posts):
    listening.join(game := guest.start(ME, OPEN, visibility="link"))
    card = guest.move(game, "draw")["view"]["traders"][0]["hand"][-1]

    (post,) = posts()

    assert post["message"].startswith(calls.read(Guest(http), game, "digest")["headline"])
    assert card not in str(post)


def test_a_turn_that_comes_back_from_a_bot_is_told_but_ones_own_undo_is_not(listening, posts, play_bots):
    game = listening.start(BOT, ME, variant="long")
    play_bots(game)
    assert len(posts()) == 1

    listening.move(game, "rest"), play_bots(game)
    assert posts() == []
    listening.move(game), play_bots(game)
    assert len(posts()) == 1

    listening.move(game, "rest"), posts(), calls.undo(listening, game)
    assert posts() == []


def test_one_reminder_comes_after_a_day_also_in_the_middle_of_ones_own_turn(guest, listening, rivals, posts):
    guest.move(rivals, "rest"), posts(), listening.move(rivals, "rest")
    assert posts() + posts(DAY - 5) == []

    (reminder,) = posts(3)

    assert reminder["message"].startswith("The game has waited for a day.")
    assert posts(5 * DAY) == []


def test_a_notice_says_when_the_deadline_falls(guest, listening, rivals, posts):
    body(guest.request("PATCH", f"/games/{rivals['id']}", json={"deadline_hours": 48}))
    guest.move(rivals, "rest")

    (turn,), (reminder,) = posts(), posts(DAY)

    assert turn["message"].endswith("A bot moves for you in about 48 hours.")
    assert reminder["message"].endswith("A bot moves for you in about 24 hours.")


def test_a_player_who_is_away_is_neither_reminded_nor_nudged(app, guest, listening, rivals, posts):
    guest.move(rivals, "rest"), posts()
    with app.app_context():
        absences.go_away(listening.id, date.today() + timedelta(days=3))

    assert "Friend is away until" in calls.call(guest, rivals, "nudges", 409)["message"]
    assert posts(DAY) == []
    assert len(posts(5 * DAY)) == 1


def test_a_wait_on_a_branch_is_told_once_and_links_to_it(guest, listening, allies, posts, play_bots):
    posts()
    side = calls.fork(guest, allies, "Side line")
    posts()
    while not listening.look(side)["decisions"]:
        guest.move(side), play_bots(side)

    (post,) = posts()

    assert post["url"].endswith("?branch=Side+line")
    assert "On the branch “Side line”" in post["message"]
    calls.call(guest, allies, "notes", 201, text="A change")
    assert posts() == []


def test_a_question_that_orders_answer_calls_nobody_even_if_their_worker_is_late(guest, listening, rivals, posts, work):
    calls.give_orders(listening, rivals, "rest", stop="decisive", standing=["bid:bot"])
    guest.move(rivals, "rest")
    assert posts() == []

    work()

    assert posts() + posts(DAY) == []


def test_orders_that_stop_say_why_but_not_on_a_webhook(
    app, guest, listening, rivals, posts, work, mailbox, monkeypatch
):
    give_email(app, listening, "friend@localhost")
    calls.give_orders(listening, rivals, "draw", stop="decisive")
    monkeypatch.setattr("tests.support.toy.steps.FULL_HAND", 0)
    guest.move(rivals, "rest"), posts(), work()

    (post,), (letter,) = posts(), mailbox.received

    assert "Your orders have stopped: “Draw” can no longer be played." in letter.get_content()
    assert "orders" not in post["text"]


def test_a_request_is_told_in_place_of_the_turn_which_follows_its_refusal(guest, listening, rivals, posts):
    guest.move(rivals, "rest")
    calls.call(guest, rivals, "proposals", 202, kind="export")

    (post,) = posts()
    assert post["message"] == f"{guest.name} asks to export the game, which shows every secret so far."

    calls.consent(listening, rivals, agree=False)
    assert subjects(posts()) == [("Friend", "Your turn")]


def test_chat_calls_whom_it_names_once_and_keeps_its_words_off_webhooks(app, guest, listening, rivals, posts, mailbox):
    give_email(app, listening, "friend@localhost")
    for text in ("Friendly game", "Are you there, friend?", "@Friend the key is under the mat"):
        calls.call(guest, rivals, "chat", 201, text=text)

    (post,), (letter,) = posts(), mailbox.received
    assert "the key is under the mat" in letter.get_content()
    assert post["message"] == f"{guest.name} wrote to you in the chat."

    calls.call(guest, rivals, "chat", 201, text="Friend?"), calls.call(listening, rivals, "chat", 201, text="Here")
    assert posts() == []
    said = calls.call(guest, rivals, "chat", 201, text="Friend, oops")
    guest.request("DELETE", f"/games/{rivals['id']}/chat/{said['id']}")
    assert posts() == []


@pytest.mark.parametrize(
    ("text", "named"),
    [("ana!", "a"), ("@Ana Maria", "m"), ("Banana", ""), ("@bo and (ANA)", "ab"), ("bo", ""), ("C++?", "c")],
)
def test_a_message_names_whole_names_and_first_names_after_an_at_sign(text, named):
    assert named_in(text, {"a": "Ana", "m": "Ana Maria", "b": "Bo Lee", "c": "C++"}) == set(named)


def test_other_code_can_call_a_player_with_a_plain_message(app, guest, listening, rivals, posts):
    with app.app_context():
        outbox.call(rivals["id"], [listening.id, guest.id], "A rematch is offered", "Come again.", path="/")
        db.session.commit()

    assert [post["content"] for post in posts(0)] == [
        f"Friend: A rematch is offered in {rivals['title']}. Come again. http://localhost/"
    ]


def test_old_ends_and_old_branches_are_no_news(guest, friend, allies, hook, posts, play_bots):
    friend.join(ended := guest.start(ME, OPEN, options={"rounds": 1}))
    for person in (guest, friend, friend, guest):
        person.move(ended)
    side = calls.fork(guest, allies, "Side")
    while not friend.look(side)["decisions"]:
        guest.move(side), play_bots(side)
    posts(DAY)
    body(friend.request("PATCH", "/me", json={"webhook": f"http://{hook.host}/"}))

    for game in (ended, allies):
        calls.call(guest, game, "notes", 201, text="A change")

    assert [post for post in posts() if "branch=" in post["url"] or post["game"] == ended["id"]] == []


def test_an_upgrade_keeps_a_notice_that_waits_and_repeats_none_that_was_sent():
    with create_engine("sqlite://").begin() as database:
        revisions.upgrade(database, "0003")
        run = database.exec_driver_sql
        run("INSERT INTO notices VALUES ('a', 'p', 'turn 0-1-4'), ('b', 'p', 'proposal 9')")
        run("INSERT INTO jobs (game_id, kind, branch_id, subject, due) VALUES ('b', 'notice', 0, 'p', 1)")

        revisions.upgrade(database)

        found = run("SELECT calls.kind, occasion, calls.due, jobs.due FROM calls LEFT JOIN jobs ON branch_id = id")
        assert sorted(found) == [("request", "proposal 9", None, 1), ("turn", "turn 0-1-4", None, None)]
