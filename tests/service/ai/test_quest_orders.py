"""Warhammer Quest's orders, through the API."""

import pytest

from tests.support.api import ME
from tests.support.calls import give_orders, orders


@pytest.mark.parametrize("variant", ["campaign", "delve"])
def test_a_round_is_played_by_orders_alone_in_a_game_over_days(guest, work, variant):
    options = {"heroes": ["warden", "fowler"]}
    game = guest.start(ME, ME, ruleset="warhammer-quest", variant=variant, seed=1, pace="days", options=options)
    work()
    while not (game := guest.look(game))["decisions"][0]["prompt"].startswith("Round 1"):
        guest.move(game)
        work()
    for seat in (0, 1):
        give_orders(guest, game, "rest", "explore", seat=seat, stop="decisive")

    work()

    assert guest.look(game)["decisions"][0]["prompt"] == "Round 2: choose an action."
    assert all(move["ordered"] for move in guest.history(game) if move["n"] > game["head"])


def test_a_logbook_takes_no_orders(guest):
    game = guest.start(ME, ME, ruleset="warhammer-quest", variant="logbook")

    shown = orders(guest, game, seat=0)

    assert (shown["offered"], shown["standing_offered"]) == ([], [])
