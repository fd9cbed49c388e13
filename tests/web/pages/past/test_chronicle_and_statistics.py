"""The chronicle and the statistics, held to the history that they are made from."""

import csv
import re
from collections import Counter
from io import StringIO

import pytest

from domain.kernel.annals import Annals, Count
from tests.support.api import ME, OPEN, RANDOM_BOT, Guest, body
from tests.support.pages import MOVES, Reader
from tests.support.toy.state import CardsDrawn


@pytest.fixture
def campaign(guest, play_bots):
    game = guest.start(RANDOM_BOT, RANDOM_BOT, ruleset="warhammer-quest", seed=4, visibility="link")
    play_bots(game)
    return guest.look(game)


def rows(content: bytes) -> list[list[str]]:
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(StringIO(content.decode("utf-8-sig"))))


def events(guest: Guest, game, kind: str):
    return [event for move in guest.history(game) for event in move["events"] if event["type"] == kind]


def test_the_chronicle_has_each_result_upgrade_and_note_and_the_pool(app, guest, campaign):
    path = f"/games/{campaign['id']}"
    body(guest.post(f"{path}/notes", {"at": campaign["head"], "text": "<b>Never again"}), 201)

    page = Reader(app).open(f"{path}/chronicle")

    results = ["Won" if event["data"]["won"] else "Lost" for event in events(guest, campaign, "QuestEnded")]
    assert [verdict.split()[0] for verdict in page.texts(".contents .verdict")] == results
    assert len(results) == 5
    assert page.texts(".chapter h3")[-2].startswith("Settlement after quest 4")
    for kind in ("ActionUpgraded", "GearEquipped", "PoolGrew"):
        assert not Counter(event["text"] for event in events(guest, campaign, kind)) - Counter(
            page.texts(".deed-list a")
        )
    last = page.text(".chapter:last-child")
    assert all(gear["name"] in last for hero in campaign["view"]["heroes"] for gear in hero["gear"])
    assert page.texts(".sheets h4").count("Campaign pool") == 5
    assert page.text(".chapter:last-child blockquote").startswith("<b>Never again")
    assert [one["title"] for one in body(guest.get(f"{path}/chronicle"))["chapters"]] == page.texts(".chapter h3")


def test_the_figures_agree_with_the_history_on_the_page_in_the_api_and_as_csv(app, guest, campaign):
    path, wounded = f"/games/{campaign['id']}", events(guest, campaign, "HeroWounded")
    wounds = [sum(event["data"]["amount"] for event in wounded if event["data"]["seat"] == seat) for seat in (0, 1)]

    page = Reader(app).open(f"{path}/statistics").follow("Wounds suffered")
    counted = body(guest.get(f"{path}/statistics"))
    header, *by_chapter = rows(page.client.get(page.control("CSV by chapter", "a")["href"]).data)

    assert min(wounds) > 0
    assert [seat["totals"]["wounds_suffered"] for seat in counted["seats"]] == wounds
    assert sum(player["totals"]["moves"] for player in counted["players"]) == campaign["head"]
    assert page.texts("[data-measure=wounds_suffered] td:last-child") == list(map(str, wounds))
    assert [sum(int(row[header.index("Wounds suffered")]) for row in by_chapter if row[1] == s) for s in "12"] == wounds
    top = int(page.texts(".course text[x='-6']")[-1])
    ends = [float(line["points"].rpartition(",")[2]) for line in page.page.select(".course polyline")]
    assert ends == pytest.approx([100 - 100 * amount / top for amount in wounds], abs=0.01)


def test_undone_moves_do_not_count_and_a_branch_counts_its_own(host, played):
    def moves(query: str = "") -> list[str]:
        return host.open(f"{played}/statistics{query}").texts("[data-measure=moves] td:last-child")

    host.open(f"{played}/history?at=8&panel=branches").press("Start the branch", branch_name="side")
    host.open(f"{played}?at=4").press("Undo to here")

    assert (moves(), moves("?branch=side")) == (["2", "2"], ["4", "4"])


def test_a_secret_is_neither_told_nor_counted_until_the_game_ends(guest, toy, monkeypatch):
    class Gossip(Annals):
        measures = {"worth": "Worth drawn"}  # noqa: RUF012

        def is_memorable(self, event, state, pack):
            return isinstance(event, CardsDrawn)

        def counts(self, event, state, pack):
            cards = event.outcomes or () if isinstance(event, CardsDrawn) else ()
            return [Count(event.seat, "worth", pack.cards[card]) for card in cards]

    monkeypatch.setattr(toy, "annals", Gossip())
    game = guest.start()

    def shown() -> tuple[bool, bool]:
        seats = body(guest.get(f"/games/{game['id']}/statistics"))["seats"]
        return "card-" in guest.get(f"/games/{game['id']}/chronicle").text, any(s["totals"]["worth"] for s in seats)

    assert shown() == (False, False)
    guest.play(game)
    assert shown() == (True, True)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+Ann", "'+Ann"),
        ("-Bo", "'-Bo"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("Al;=1+1", "Al;'=1+1"),
        ("007", "'007"),
        ('Zoë, "the Bold"', 'Zoë, "the Bold"'),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(http, toy, name, cell):
    player = Guest(http, name)
    game = player.play(player.start(ME, ME), 3)

    sheet = rows(player.get(f"/games/{game['id']}/statistics.csv", by="player").content)

    assert sheet == [["Player", "Seats", "Moves made"], [cell, "2", "3"]]


def test_a_career_counts_a_game_once_and_only_the_players_own_seats(guest, friend):
    guest.play(guest.start(ME, ME))
    shared = friend.join(guest.start(ME, OPEN))
    guest.move(shared), friend.move(shared)
    before = guest.items("/statistics")[0]["overall"]
    guest.move(shared)

    cut_short = {"resigned": 0, "given_up": 0, "abandoned": 0}
    assert before == {"role": None, "games": 2, "finished": 1, "won": 1, "totals": {"moves": 13}} | cut_short
    assert rows(guest.get("/statistics.csv").content)[-1] == ["Bazaar", "All", "Moves made", "14"]
    assert friend.items("/statistics")[0]["overall"]["totals"] == {"moves": 1}


def test_a_career_is_told_by_hero(host):
    assert "Take a seat" in host.open("/statistics").text()
    host.start("me", "me", ruleset="warhammer-quest")
    while not re.match(r"Quest 1", host.text("#heading .caption")):
        host.press(host.page.select_one(MOVES))
    heroes = host.texts(".seats strong")

    assert host.open("/").follow("Statistics").texts(".figures thead th") == ["Measure", "In all", *heroes]


def test_a_game_with_no_moves_has_both_pages_and_strangers_have_neither(host, other):
    game = host.start("me", "open").url

    assert host.follow("Chronicle").texts(".chapter h3") == ["Season 1"]
    assert "nothing to count" in host.follow("Statistics").text()
    assert "no such measure" in host.open(f"{game}/statistics?measure=luck", 422).text()
    for page in ("chronicle", "statistics", "statistics.csv"):
        other.open(f"{game}/{page}", 401)


def test_a_search_by_hero_finds_what_is_done_on_their_move_and_what_is_done_to_them(guest, campaign):
    def found(kind: str, who: int):
        moves = guest.items(f"/games/{campaign['id']}/search", kind=kind, who=who)
        return [event for move in moves for event in move["events"]]

    assert found("HeroWounded", 1) == [e for e in events(guest, campaign, "HeroWounded") if e["data"]["seat"] == 1]
    assert len(found("EnemyWounded", 0) + found("EnemyWounded", 1)) == len(events(guest, campaign, "EnemyWounded")) > 0
