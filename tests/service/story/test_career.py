"""A player's record over their games, and the offer to log one in BG Stats."""

import gzip
import json
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from domain.kernel.telling.beats import Beat, Feat, Weight
from service.adapters.database import now
from service.play import moves
from service.story.best_moments import proud_moments
from tests.domain.games.warhammer_quest.logbook.scribe import party, window_shopping
from tests.formats.keep import KEPT
from tests.support.api import BOT, ME, OPEN
from tests.support.calls import export, finish, read, upload
from tests.support.pages import Reader
from tests.web.pages.play.test_logbook import begin, fill
from web.pages.past import chronicle_and_statistics


def kept(guest, name):
    return upload(guest, gzip.decompress((KEPT / "0.2" / f"{name}.jsonl.gz").read_bytes()))


def offered(page: Reader):
    link = urlsplit(page.control("To BG Stats", "a")["href"])
    assert link[:3] == ("https", "app.bgstatsapp.com", "/createPlay.html")
    return json.loads(parse_qs(link.query)["data"][0])


def test_a_campaign_is_recorded_by_quest_hero_and_party_with_links_that_open(app, guest):
    game = kept(guest, "warhammer-quest-campaign")
    chapters = [one for one in read(guest, game, "chronicle")["chapters"] if one["title"].startswith("Quest")]
    heroes = sorted(seat["role"] for seat in game["seats"])

    (career,) = guest.items("/statistics")
    page = Reader.of(app, guest).open("/statistics")

    assert len(chapters) == 5
    assert [(one["name"], one["won"], one["lost"]) for one in career["quests"]] == [
        (one["title"].partition(": ")[2], one["summary"]["won"], not one["summary"]["won"]) for one in chapters
    ]
    assert sorted(page.texts("[data-part=roles] tbody th")) == heroes
    assert page.texts("[data-part=parties] tbody th") == [f"{', '.join(heroes[:-1])} and {heroes[-1]}"]
    best = career["best_moments"][0]
    assert page.follow(best["text"]).url.endswith(f"/moments/{best['moment']}")
    hero, _, nemesis = best["text"].rstrip(".").partition(" defeated ")
    assert hero in heroes
    assert nemesis in page.text()


def test_a_rivals_record_is_by_company_and_its_moments_have_todays_names(guest, friend):
    game = finish(friend.join(guest.start(ME, OPEN)), guest, friend)
    winner, rival = (guest, "Friend") if 0 in game["result"]["winners"] else (friend, "Host")
    winner.items("/statistics")
    winner.request("PATCH", "/me", json={"name": "Zed"})

    (career,) = winner.items("/statistics")

    assert [(one["name"], one["played"], one["won"]) for one in career["companies"]] == [(f"With {rival}", 1, 1)]
    assert "Zed" in career["best_moments"][0]["text"]


def test_a_setback_is_no_best_moment():
    died, killed = (Beat("…", Weight.DECISIVE, feat=Feat(0, text)) for text in ("died", "killed Ben"))

    assert [text for _, _, text in proud_moments([died, killed], (), lambda _: "Ana")] == ["Ana killed Ben."]


def test_a_break_counts_as_one_minute_of_play(guest, monkeypatch):
    game, start = guest.start(ME, ME), now()
    for minutes in (2, 5, 5 + 24 * 60):
        monkeypatch.setattr(moves, "now", lambda minutes=minutes: start + timedelta(minutes=minutes))
        game = guest.move(game)

    assert guest.items("/statistics")[0]["seconds"] == pytest.approx(60 * (2 + 3 + 1), abs=5)


def test_a_bots_moves_in_a_persons_seat_are_the_bots(app, guest, friend, play_bots):
    game = friend.join(guest.start(ME, OPEN))
    guest.move(game), friend.move(game)
    Reader.of(app, friend).open(f"/games/{game['id']}/seats").press("Hand to a bot", level="random")
    play_bots(guest.move(game))
    by_bot = sum(move["by_bot"] for move in guest.history(game)[1:])

    players = read(guest, game, "statistics")["players"]

    assert by_bot > 0
    assert {one["player"]: one["totals"]["moves"] for one in players} == {"Host": 2, "Friend": 1, "Random bot": by_bot}
    assert friend.items("/statistics")[0]["overall"]["totals"]["moves"] == 1


def test_small_choices_that_are_left_to_a_bot_are_the_bots(guest, play_bots):
    game = guest.start(*[ME | {"leaves_small_choices": True}] * 2, ruleset="warhammer-quest", seed=1)
    for _ in range(40):
        play_bots(guest.move(game) if guest.look(game)["decisions"] else game)
    made = [move["by_bot"] for move in guest.history(game)[1:]]

    assert any(made)
    assert guest.items("/statistics")[0]["overall"]["totals"]["moves"] == made.count(False)


def test_the_page_says_what_it_had_no_time_to_count(app, guest, monkeypatch):
    guest.start()
    monkeypatch.setattr(chronicle_and_statistics, "_PATIENCE_SECONDS", 0)

    assert "1 older game still to be counted" in Reader.of(app, guest).open("/statistics").text()


def test_a_finished_game_is_offered_to_bg_stats_and_its_copy_as_the_same_play(app, guest, friend):
    game = friend.join(guest.start(ME, OPEN, title="R&D #1 + 100%", visibility="link"))
    page, path = Reader.of(app, guest), f"/games/{game['id']}"
    assert "BG Stats" not in page.open(f"{path}/statistics").text()
    winners = finish(game, guest, friend)["result"]["winners"]

    play = offered(page.open(path))

    assert [(one["name"], one["winner"]) for one in play["players"]] == [
        ("Host", 0 in winners),
        ("Friend", 1 in winners),
    ]
    assert (play["sourceName"], play["game"]["name"], play["game"]["noPoints"]) == ("questlog", "Bazaar", True)
    assert play["comments"].startswith("R&D #1 + 100%")
    assert len(play["playDate"]) == len("2020-10-23 19:16:58")
    assert offered(page.open(f"/games/{upload(guest, export(guest, game))['id']}/statistics")) == play
    assert "BG Stats" not in Reader(app).open(path).text()


@pytest.mark.parametrize("ruleset", ["adventure-land", "adventurers"])
def test_a_game_of_points_gives_bg_stats_the_scores(app, guest, play_bots, ruleset):
    game = guest.start(BOT, BOT, ruleset=ruleset, seed=1)
    play_bots(game)
    page = Reader.of(app, guest).open(f"/games/{game['id']}")

    scores = [one["score"] for one in offered(page)["players"]]

    assert sorted(scores) == sorted(int(cell.replace("–", "0")) for cell in page.texts("#scores tbody td:last-child"))


def test_the_chronicle_names_a_person_with_two_seats_once(app, guest):
    (lede,) = Reader.of(app, guest).open(f"/games/{guest.start(ME, ME)['id']}/chronicle").texts(".chronicle .lede")

    assert lede == "Host"


@pytest.mark.parametrize(
    ("zone", "noon_in_utc"), [("Pacific/Auckland", "2025-02-28 23:00:00"), ("Pacific/Pago_Pago", "2025-03-01 23:00:00")]
)
def test_a_logbooks_day_goes_to_bg_stats_as_the_readers_noon(app, guest, zone, noon_in_utc):
    page = fill(begin(Reader.of(app, guest), "me", "me"), "Open the log", party())
    page.client.set_cookie("questlog-zone", zone)
    for _ in range(4):
        fill(fill(page, "Log the quest", {"result": "won"}), "Log the settlement", window_shopping())
    fill(page, "Log the quest", {"result": "won", "date": "2025-03-01"})

    assert offered(page.open(f"/games/{page.game['id']}/statistics"))["playDate"] == noon_in_utc
