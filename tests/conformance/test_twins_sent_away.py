"""What is sent away, a keepsake or a link's preview, is the same for two games that a watcher cannot tell apart."""

from hashlib import sha256
from itertools import islice
from random import Random

import pytest
from bs4 import BeautifulSoup

from service.play.table import open_unchecked
from service.story import keepsake
from service.story.points import preview
from tests.conformance.test_twins import INCIDENTAL, TWINS, stored
from tests.support.api import Guest, body
from tests.support.playthrough import FIRST_TABLES, Playthrough
from tests.support.twins import script_of, twins

TABLES = [table for table in FIRST_TABLES if table.ruleset.has_secrets]
MOVES_AFTER_PARTING = 25


@pytest.fixture
def sent_away(app, http, toy, monkeypatch):
    """For a game and its twin: the keepsake as a watcher and each player get it, and the preview of every moment."""

    def both(played: Playthrough):
        people = [Guest(http, f"Player {seat + 1}") for seat in range(played.setup.seats)]
        candidates = islice(twins(played, None, Random(1)), TWINS)
        at, twin = max(candidates, key=lambda pair: min(len(pair[1].transitions) - pair[0], MOVES_AFTER_PARTING))
        last = min(len(twin.transitions) - 1, at + MOVES_AFTER_PARTING)
        for script in (script_of(played), twin):
            with app.app_context():
                game_id = stored(played, script, last, people, monkeypatch)
            path = f"/games/{game_id}"
            body(people[0].request("PATCH", path, json={"visibility": "link"}))
            files = [http.get(f"/api/v1{path}/keepsake"), *(person.get(f"{path}/keepsake") for person in people)]
            assert {one.status_code for one in files} == {200}
            with app.app_context():
                table = open_unchecked(game_id, people[0].id)
                previews = [preview(table, table.branch("main"), move) for move in range(last + 1)]
            page = BeautifulSoup(app.test_client().get(f"{path}/history?at={at}").text, "html.parser")
            previews += [tag["content"].replace(game_id, "ID") for tag in page.select("meta[property^='og:']")]
            assert len(previews) > last + 1
            yield {sha256(INCIDENTAL.sub("", one.text).encode()).hexdigest() for one in files}, previews

    return both


@pytest.mark.parametrize("played", TABLES, ids=str)
def test_keepsakes_and_previews_are_the_same_in_both_whoever_asks(played, sent_away):
    (files, previews), (twin_files, twin_previews) = sent_away(played)

    assert len(files | twin_files) == 1
    assert previews == twin_previews
    assert all(previews)


def test_a_keepsake_with_its_downloaders_eyes_would_be_noticed(sent_away, monkeypatch):
    monkeypatch.setattr(keepsake, "Table", lambda journal, _, table=keepsake.Table: table(journal, journal.game.host))
    played = next(table for table in TABLES if table.ruleset.id == "bazaar")

    (files, _), (twin_files, _) = sent_away(played)

    assert len(files | twin_files) > 1
