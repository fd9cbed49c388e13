"""The outline, the search, the tree of branches, and handing on a seat."""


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
