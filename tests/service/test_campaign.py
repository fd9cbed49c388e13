"""A whole campaign beside a bot hero on a real server, which is stopped halfway."""

from tests.support.api import BOT, ME, Guest


def test_a_campaign_goes_on_after_a_stop_and_its_earlier_moments_still_open(serve):
    first = serve()
    guest, moments = Guest(first.http), {}
    game = guest.await_turn(guest.start(ME, BOT, ruleset="warhammer-quest", seed=3))

    def play_until(reached):
        nonlocal game
        while not reached():
            moments.setdefault((game["view"]["quest_number"], game["view"]["stage"]), game)
            game = guest.play_with_bots(game, moves=1)

    play_until(lambda: game["view"]["quest_number"] == 3)
    halfway = game["at"]
    assert first.stop() == 0
    guest.http = serve().http
    assert guest.look(game, at=halfway)["view"] == game["view"]
    play_until(lambda: game["result"])

    assert [number for number, stage in moments if stage == "quest"] == [1, 2, 3, 4, 5]
    for then in moments.values():
        assert guest.look(game, at=then["at"], seat=then["seat"])["view"] == then["view"]
    history = guest.history(game)
    assert [move["n"] for move in history] == list(range(game["head"] + 1))
    assert {move["seat"] for move in history[halfway + 1 :] if move["by_bot"]} == {1}
