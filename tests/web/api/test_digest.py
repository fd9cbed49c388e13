"""The route that tells what happened."""

import pytest

from tests.support.api import BOT, ME, body


def digest(person, game, status=200, **query):
    return body(person.get(f"/games/{game['id']}/digest", **query), status)


@pytest.fixture
def game(guest, play_bots):
    """The guest has rolled, and the bot has played and bid."""
    play_bots(game := guest.move(guest.start(ME, BOT, variant="long", seed=1), "roll"))
    return guest.look(game)


def test_by_default_it_runs_from_just_before_the_seats_last_move_to_the_head(guest, game):
    told = digest(guest, game)

    assert (told["since"], told["until"], game["head"]) == (0, 3, 3)
    assert [(beat["at"], beat["touches"], beat["weight"]) for beat in told["beats"]] == [
        (1, [0], "routine"),
        (2, [1], "routine"),
        (3, [1], "routine"),
    ]
    assert told["headline"] == told["beats"][0]["text"]


def test_a_stretch_can_be_named_and_an_empty_one_has_no_headline(guest, game):
    assert [beat["at"] for beat in digest(guest, game, since=1, until=2)["beats"]] == [2]
    assert digest(guest, game, since=3) == {"since": 3, "until": 3, "headline": None, "beats": []}


@pytest.mark.parametrize("query", [{"until": 4}, {"until": -1}, {"since": 4}, {"since": -2}, {"since": "x"}])
def test_a_stretch_outside_the_game_is_refused_by_its_field(guest, game, query):
    assert next(iter(query)) in str(digest(guest, game, 422, **query))


def test_nobody_is_told_through_the_eyes_of_a_rival(guest, friend, rivals):
    guest.move(rivals, "draw")
    card = guest.look(rivals)["view"]["traders"][0]["hand"][-1]

    assert card in digest(guest, rivals)["headline"]
    assert card not in str(digest(friend, rivals))
    digest(friend, rivals, 403, seat=0)


def test_the_ending_is_the_headline(guest):
    game = guest.play(guest.start(ME, ME))

    told = digest(guest, game, seat=0)

    assert told["beats"][-1] | {"weight": "decisive", "touches": [0, 1], "text": told["headline"]} == told["beats"][-1]
