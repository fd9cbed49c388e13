"""`/metrics`, in one process."""

from dataclasses import replace
from datetime import timedelta

import pytest

from service.adapters.database import now
from service.hosting import metrics, tasks
from tests.support.api import BOT, ME
from tests.support.scraping import METRICS_TOKEN, scrape
from tests.support.site import on_both_brokers


def test_there_are_none_without_a_token_in_the_settings(http):
    assert http.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


class TestWithAToken:
    @pytest.fixture
    def settings(self, settings):
        return replace(settings, metrics_token=METRICS_TOKEN)

    def test_strangers_and_players_are_refused(self, http, guest):
        for headers in ({}, {"Authorization": f"Bearer {guest.token}"}, {"Authorization": METRICS_TOKEN}):
            assert http.get("/metrics", headers=headers).status_code == 401

    def test_moves_are_counted_and_refused_ones_are_not(self, http, guest):
        game = guest.play(guest.start(), 3)
        guest.post(f"/games/{game['id']}/moves", {})

        found = scrape(http)

        assert found["questlog_move_seconds_count"] == 3
        assert found["questlog_requests_total /api/v1/games/<id>/moves 422"] == 1

    @on_both_brokers
    def test_a_bot_that_waits_shows_however_often_it_is_swept(self, app, http, guest, play_bots, monkeypatch):
        assert scrape(http)["questlog_queue_depth bots"] == 0
        game = guest.start(BOT, ME)
        for module in (metrics, tasks):
            monkeypatch.setattr(module, "now", lambda: now() + timedelta(hours=1))
        with app.app_context():
            tasks.sweep()

        waiting = scrape(http)
        play_bots(game)

        assert (waiting["questlog_queue_depth bots"], waiting["questlog_bot_turns_waiting"]) == (2, 1)
        assert waiting["questlog_bot_turn_longest_wait_seconds"] >= 3600
        assert scrape(http)["questlog_bot_turn_longest_wait_seconds"] == 0
