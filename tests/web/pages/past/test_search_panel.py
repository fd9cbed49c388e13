"""The search by a player's words, held to the events of the games that it searches."""

import pytest

from tests.support.api import RANDOM_BOT, Guest
from tests.support.pages import Reader

STANDARD_BOT = RANDOM_BOT | {"level": "standard"}


def hits(guest: Guest, game, words: str = "", **query):
    return guest.items(f"/games/{game['id']}/search", q=words, **query)


def moves(guest: Guest, game, words: str = "", **query) -> list[int]:
    return [hit["n"] for hit in hits(guest, game, words, **query)]


def where(history, kind: str, **data) -> list[int]:
    def is_it(event) -> bool:
        return event["type"] == kind and data.items() <= event["data"].items()

    return [move["n"] for move in history if any(map(is_it, move["events"]))]


@pytest.fixture
def finish(guest, play_bots):
    def finish(ruleset: str, bot, seats: int, seed: int):
        game = guest.start(*[bot] * seats, ruleset=ruleset, seed=seed, visibility="link")
        play_bots(game)
        return guest.look(game)

    return finish


def test_a_campaign_is_searched_in_a_players_words(app, guest, finish):
    game = finish("warhammer-quest", STANDARD_BOT, 2, 4)
    history, heroes = guest.history(game), [hero["name"] for hero in game["view"]["heroes"]]
    falls = [where(history, "HeroDefeated", seat=seat) for seat in (0, 1)]
    nemeses, lost = where(history, "EnemyDefeated", nemesis=True), where(history, "QuestEnded", won=False)
    assert all((*falls, nemeses, lost))
    assert falls[0] != falls[1]

    for seat, hero in enumerate(heroes):
        for words in ("{} fell", "{} falls", "when did {} die?", "{} was killed", "{}’s deaths", "killed {}"):
            assert moves(guest, game, words.format(hero)) == falls[seat], words
        assert moves(guest, game, kind="fall", who=seat) == falls[seat]
    for words in ("nemesis died", "boss killed", "BOSSES SLAIN"):
        assert moves(guest, game, words) == nemeses, words
    assert set(where(history, "QuestEnded", won=True)) <= set(moves(guest, game, "who won"))
    best = hits(guest, game, "quest lost", order="best", limit=2)[: len(lost)]
    assert [hit["n"] for hit in best] == lost
    assert all("loss" in hit["kinds"] and ", round " in hit["caption"] for hit in best)
    assert moves(guest, game, "quest 2", kind="start") == where(history, "QuestBegan")[1:2]
    recorded = {hit["n"] for hit in hits(guest, game, "enemies readied") if hit["found_in"] == "record"}
    assert recorded >= set(where(history, "EnemiesReadied")) != set()

    page = Reader(app).open(f"/games/{game['id']}/history?panel=search")
    assert 10 <= len(page.texts("[name=kind] option")) <= 15
    for example in page.texts("#examples a"):
        assert moves(guest, game, example), example
    page.follow("boss killed")
    assert ", round " in page.texts(".told .when")[0]
    assert " defeats " in page.texts(".told .beat")[0]
    assert f"/moments/{history[nemeses[0]]['moment']}" in page.page.select_one("[data-only]")["href"]


def test_the_temple_offers_its_own_kinds_and_finds_who_was_crushed(app, guest, finish):
    game = finish("adventurers", RANDOM_BOT, 4, 1)
    history = guest.history(game)
    deaths = [(move["n"], e["data"]["doom"]) for move in history for e in move["events"] if e["type"] == "Eliminated"]
    crushed = {at for at, doom in deaths if "wall" in doom or "boulder" in doom}

    kinds = Reader(app).open(f"/games/{game['id']}/history?panel=search").texts("[name=kind] option")

    assert set(moves(guest, game, "crushed")) == crushed != set()
    assert set(moves(guest, game, "who died")) == {at for at, _ in deaths}
    assert "Escapes" in kinds
    assert "Nemesis defeated" not in kinds


def test_a_note_is_found_by_its_words_and_shown_as_text(host, played):
    host.open(f"{played}/history?panel=notes&at=3").press("Add the note", text="<i>Two</i> dragons fell here")

    host.open(f"{played}/history?panel=search&q=falling dragon")

    assert host.texts("[data-only='3'] .margin-note") == ["Host <i>Two</i> dragons fell here"]
    assert host.press("Find", q="", kind="note").text("#found") == "1 move"
    assert host.press("Find", q="wyvern").text("#found") == "No move matches"


@pytest.mark.parametrize("words", ["(", "[a-", "\\", "?!", "quest 99", "龍"])
def test_odd_words_find_nothing(host, played, words):
    assert host.open(f"{played}/history?panel=search").press("Find", q=words).text("#found") == "No move matches"
