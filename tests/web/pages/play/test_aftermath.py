"""The line above the moves that keeps a player's own roll in sight while bots play on."""

import pytest

from tests.support.pages import Reader


def dice(reader, within) -> list[str]:
    return [die["aria-label"] for die in reader.page.select(f"{within} .die")]


@pytest.fixture
def rolled(host) -> Reader:
    """The host has just rolled for Warden, and no bot has answered yet."""
    host.start("me", "bot:standard", "bot:standard", ruleset="warhammer-quest", seed="1")
    return host.press("Warden leads").press("Rest:")


def test_my_roll_stays_above_my_moves_when_bots_have_rolled_since(rolled, play_bots):
    at, mine = rolled.at, dice(rolled, ".wq-roll")
    assert mine
    assert dice(rolled, "#prompt") == mine

    play_bots(rolled.game)
    rolled.open(rolled.url)

    assert "Warden" not in rolled.text(".wq-roll h3")
    assert dice(rolled, "#prompt") == mine
    told = rolled.texts(".aftermath li")
    assert len(told) == rolled.at - at + 1
    assert told[0].startswith("Warden: Rest: Dig In.")
    assert told[1].startswith("Fowler: ")


def test_a_roll_that_was_undone_or_is_being_looked_back_on_is_not_kept_in_sight(rolled, play_bots):
    at, url = rolled.at, rolled.url
    play_bots(rolled.game)

    assert not rolled.open(f"{url}?at={at}").page.select(".aftermath")
    assert dice(rolled.open(url).press("Undo"), "#prompt") == []
