"""Curse of the Mummy's Tomb through the API and on the page."""

from functools import partial

from tests.support.api import ME, OPEN, Guest, body
from tests.support.pages import Reader
from tests.support.racing import at_once
from tests.support.site import on_both_databases

CAST = ["dr-quill", "lady-wren", "silas-vane", "sister-amal"]


def seated(http, seats):
    host, *friends = people = [Guest(http, f"Player {seat + 1}") for seat in range(seats)]
    game = host.start(ME, *[OPEN] * len(friends), ruleset="mummys-tomb", seed=1, options={"characters": CAST[:seats]})
    for friend in friends:
        friend.join(host.look(game))
    return people, game


@on_both_databases
def test_bids_that_are_sent_at_the_same_instant_all_count(http):
    people, game = seated(http, 4)
    bids = [2, 5, 0, 3]
    answers = [
        {"decision": person.look(game)["decisions"][0]["id"], "move": f"bid:{bid}"}
        for person, bid in zip(people, bids, strict=True)
    ]

    sent = at_once(*map(partial, [one.post for one in people], [f"/games/{game['id']}/moves"] * 4, answers))

    assert sorted(body(response, 201)["head"] for response in sent) == [1, 2, 3, 4]
    now = people[0].look(game)
    assert [one["last_bid"] for one in now["view"]["explorers"]] == bids
    assert [one.look(game)["view"]["explorers"][seat]["leaves"] for seat, one in enumerate(people)] == [4, 1, 6, 3]
    assert now["waiting_for"] == [1]


def test_a_rival_sees_that_a_bid_is_sealed_and_how_many_cards_are_held_and_no_more(http, app):
    (host, friend), game = seated(http, 2)
    own = Reader.of(app, host).open(f"/games/{game['id']}")

    own.press(own.control("Bid 4", ".mt-bidding button"))

    seen = friend.look(game)["view"]["explorers"][0]
    assert [seen[key] for key in ("lives", "hand_count", "hand", "leaves", "has_bid", "bid")] == [
        4,
        5,
        None,
        None,
        True,
        None,
    ]
    assert own.texts(".mt-jars li") == ["4 Dr Quill sealed", "Lady Wren thinking"]
    rival = Reader.of(app, friend).open(f"/games/{game['id']}")
    assert rival.texts(".mt-jars li") == ["Dr Quill sealed", "Lady Wren thinking"]
    assert "Bid for the Mummy" in rival.text("#guide")
    assert set(rival.texts(".mt-hand .mt-card-name")) == {
        card["name"] for card in friend.look(game)["view"]["explorers"][1]["hand"]
    }

    rival.press(rival.control("Bid 1", ".mt-bidding button"))

    assert rival.texts(".mt-jars li") == ["4 Dr Quill commands", "1 Lady Wren"]
    assert rival.text(".aftermath .gist").startswith("The bids are opened: Dr Quill 4 and Lady Wren 1.")


def test_the_guide_offers_a_marked_space_only_where_there_is_one(http, app):
    advice = set()
    for seed in range(8):
        host, friend = people = [Guest(http, "Host"), Guest(http, "Friend")]
        game = host.start(ME, OPEN, ruleset="mummys-tomb", seed=seed, options={"characters": CAST[:2]})
        friend.join(host.look(game))
        for one in people:
            game = one.move(one.look(game))
        page = Reader.of(app, people[game["waiting_for"][0]]).open(f"/games/{game['id']}")
        advice.add((bool(page.page.select(".spot.is-offered")), "Touch a marked space" in page.text("#guide")))

    assert advice == {(True, True), (False, False)}


def test_the_new_game_form_sets_the_characters_and_the_last_round(app):
    page = Reader(app).start("me", ruleset="mummys-tomb", variant="solo", role_0="lady-wren", option_rounds="25")

    assert "Round 1 of 25: Lady Wren’s turn" in page.text(".caption")


def test_the_page_tells_what_came_of_ones_own_roll(http, app):
    host = Guest(http, "Host")
    game = host.start(ME, ruleset="mummys-tomb", variant="solo", seed=1, options={"characters": CAST[:1]})
    while game["decisions"][0]["moves"][0]["id"] != "attack":
        game = host.move(game)
    creature = game["view"]["encounter"][0]["card"]["name"]
    page = Reader.of(app, host).open(f"/games/{game['id']}")

    page.press(page.control("Attack", ".mt-tactics button"))

    rolled = next(event["data"] for event in host.history(game)[-1]["events"] if event["type"] == "ContestRolled")
    assert "{}: Dr Quill rolls {} against {}; ".format(creature, *rolled["outcomes"]) in page.text(".mt-gist")
