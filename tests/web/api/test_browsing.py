"""The outline, the search, the tree of branches, and handing on a seat."""

from random import Random

import pytest

from service.lineage import limbs
from service.table import open_unchecked
from tests.support.api import BOT, ME, OPEN, body


def test_the_outline_lists_the_headings_of_the_history(guest):
    game = guest.play(guest.start())

    told = [
        (move["n"], e["opens"], e["heading"]) for move in guest.history(game) for e in move["events"] if "opens" in e
    ]
    outline = guest.items(f"/games/{game['id']}/outline", limit=4)

    assert [(one["at"], one["span"], one["text"]) for one in outline] == told
    assert len(told) == 2 + 3 + 6


def test_a_search_pages_through_the_events_of_one_kind_and_seat(guest):
    game = guest.play(guest.start())

    moves = guest.items(f"/games/{game['id']}/search", kind="BidSealed", who=1, limit=2)

    assert [(move["seat"], [event["type"] for event in move["events"]]) for move in moves] == [(1, ["BidSealed"])] * 3


def test_only_the_host_hands_on_a_seat_and_only_their_own(guest, friend):
    game = friend.join(guest.start(ME, OPEN, BOT))
    invites = f"/games/{game['id']}/invites"

    assert friend.post(invites, {"seat": 1}).status_code == 403
    assert [guest.post(invites, {"seat": seat}).status_code for seat in (1, 2, 3, -1)] == [403, 403, 422, 422]
    offered, again = (body(guest.post(invites, {"seat": 0}), 201) for _ in range(2))
    assert (offered["status"], offered["seats"]) == ("open", again["seats"])
    assert guest.join(offered)["my_seats"] == [0]


@pytest.mark.parametrize("seed", range(4))
def test_the_tree_draws_every_move_once_and_forks_where_the_lines_part(app, guest, seed):
    rng, game = Random(seed), guest.start(variant="long")
    path = f"/games/{game['id']}"
    for number in range(25):
        branch = rng.choice(guest.items(f"{path}/branches"))["name"]
        at = rng.randrange(guest.play(game | {"branch": branch}, rng.randint(1, 3))["head"])
        route, wish = rng.choice(
            [
                ("undo", {"branch": branch, "to": at}),
                ("redo", {"branch": branch}),
                ("branches", {"from": branch, "at": at, "name": f"b{number}"}),
                ("promotions", {"branch": branch}),
            ]
        )
        guest.post(f"{path}/{route}", wish)

    with app.app_context():
        journal = open_unchecked(game["id"]).journal
        tree = limbs(journal.branches())
        lines = [[move.record.no for move in journal.log.moves(one.branch, 0, one.branch.head)] for one in tree]

    drawn = list(lines[0])
    for limb, line in list(zip(tree, lines, strict=True))[1:]:
        assert line[: limb.fork + 1] == lines[limb.parent][: limb.fork + 1]
        drawn += line[limb.fork + 1 :]
    assert len(tree) > 5
    assert sorted(drawn) == sorted({no for line in lines for no in line})
