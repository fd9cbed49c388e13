"""The cards of the home page."""

import pytest

from domain.games import RULESETS
from events.store.replay import Replay
from service.story import glance
from service.story.briefing import Briefing
from tests.support.api import BOT, ME, body
from tests.support.pages import Reader

QUEST = "warhammer-quest"
HEROES = RULESETS[QUEST].starter_pack().heroes


@pytest.fixture
def home(app, guest):
    """`home()` is the page of the `guest`."""
    reader = Reader.of(app, guest)
    return lambda: reader.open("/")


def test_two_campaigns_are_told_apart_by_their_heroes(guest, home):
    for pair in (HEROES[:2], HEROES[2:4]):
        guest.start(ME, BOT, ruleset=QUEST, options={"heroes": [hero.id for hero in pair]})

    assert home().texts(".game-card .seat strong") == [hero.name for hero in (*HEROES[2:4], *HEROES[:2])]


def test_a_card_has_the_latest_headline_also_in_the_archive(guest, home):
    game = guest.start(ME, BOT, seed=1)
    before = home().text(".latest")

    guest.move(game, "roll")

    assert home().text(".latest") == body(guest.get(f"/games/{game['id']}/digest"))["headline"] != before
    latest = home().text(".latest")
    guest.request("DELETE", f"/games/{game['id']}")
    assert home().open("/archive").text(".latest") == latest


@pytest.mark.parametrize("seats", [(ME, BOT), (ME, ME)])
def test_a_card_shows_not_even_its_readers_secrets(guest, home, seats):
    drawn = set()
    for seed in range(1, 5):
        game = guest.start(*seats, seed=seed)
        drawn.add(str(guest.move(game, "draw") and guest.look(game, seat=0)["view"]))

    assert len(drawn) > 1
    assert len(set(home().texts(".latest"))) == 1


def test_a_game_is_told_again_only_when_it_changes(guest, home, monkeypatch):
    game, *_ = (guest.start(ME, BOT) for _ in range(3))
    told = []
    home()
    monkeypatch.setattr(glance, "Briefing", lambda table, *rest: told.append(table.game.id) or Briefing(table, *rest))

    guest.move(game)

    assert len(home().texts(".latest")) == 3
    assert told == [game["id"]]


@pytest.mark.parametrize("finished", [False, True])
def test_a_game_that_cannot_be_read_does_not_hide_the_others(guest, home, play_bots, monkeypatch, caplog, finished):
    guest.start(ME, BOT, title="Whole")
    broken = guest.start(*((BOT, BOT) if finished else (ME, BOT)), title="Broken")
    (play_bots if finished else guest.move)(broken)
    state, head = Replay.state, guest.look(broken)["head"]

    def failing(replay, branch, at):
        if branch.head == head:
            raise ValueError("A damaged record")
        return state(replay, branch, at)

    monkeypatch.setattr(Replay, "state", failing)

    cards = {card.h3.text: card for card in home().page.select(".game-card")}

    assert cards["Whole"].select(".latest")
    assert "could not be read" in cards["Broken"].text
    assert broken["id"] in caplog.text


@pytest.mark.parametrize("ruleset", list(RULESETS))
def test_every_game_has_a_headline_after_each_of_its_first_moves(guest, home, play_bots, ruleset):
    game, told = guest.start(ME, {"kind": "bot", "level": "random"}, ruleset=ruleset, seed=1), []
    for _ in range(10):
        play_bots(game)
        told.append(home().text(".latest"))
        guest.play(game, 1)

    assert all(told)
    assert len(set(told)) > 1
