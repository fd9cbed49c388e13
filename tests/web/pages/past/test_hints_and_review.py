"""Hints at the table, and the review's page."""

import json
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from sqlalchemy import update

from events.store.schema import analyses
from service.adapters.database import connection, db
from tests.support.api import BOT, ME, OPEN
from tests.support.calls import branches, fork, moves, promote, read
from tests.support.pages import Reader, Tab
from tests.support.rows import rows
from web.pages.past.review_graph import spread


def blundered(guest, **fields):
    """A finished game in which the second seat threw the last auction away."""
    game = moves(guest, guest.start(options={"rounds": 1}, seed=11, **fields), "rest", "rest", None)
    return guest.move(game, min(move["id"] for move in game["decisions"][0]["moves"]))


def test_a_hint_is_asked_for_awaited_and_played_from_the_table(app, guest, work):
    game = guest.start(ME, BOT)
    reader = Reader.of(app, guest).open(f"/games/{game['id']}").press("Hint")
    awaited = reader.page.select_one(".advice [data-awaits]")["data-awaits"]
    assert reader.client.get(awaited).status_code == 202

    work()

    assert reader.client.get(awaited).status_code == 204
    offered = reader.follow("Show them").page.select(".advice button")
    assert [button.get_text()[-1] for button in offered] == ["%"] * 3
    reader.press(offered[0])
    assert guest.history(game)[1]["label"] == offered[0].span.get_text()
    assert "A hint for seat 1" in reader.follow("Audit").text("#changes")


def test_rivals_see_no_hint_button_and_no_review_until_the_end(app, guest, friend):
    friend.join(game := guest.start(ME, OPEN))

    reader = Reader.of(app, guest).open(f"/games/{game['id']}")

    assert reader.page.select(".moves button")
    assert not reader.page.select(".advice")
    assert "opens when the game has ended" in reader.follow("Review").text("#not-yet")


def test_one_click_on_the_review_branches_and_makes_the_better_move(app, guest, work):
    game = blundered(guest)
    reader = Reader.of(app, guest).open(f"/games/{game['id']}").follow("Review")
    assert reader.page.select_one("progress")["value"] == "0.0"
    work()
    page = reader.open(reader.url).url
    assert "A blunder · move 4" in reader.text("#turn-1")
    assert len(reader.page.select("#figures tbody tr")) == 5
    better = reader.text("#turn-1 .better strong")

    for _ in range(2):
        reader.open(page).press("Try the better move")

    assert list(branches(guest, game)) == ["main", "Move 4 again", "Move 4 again (2)"]
    assert guest.history(game, branch="Move 4 again", seat=1)[4]["label"] == better
    assert guest.look(game, branch="Move 4 again")["result"] != game["result"]


def test_a_turning_point_says_what_happened_and_why_and_keeps_to_its_moment_after_a_promotion(app, guest, work):
    game = blundered(guest)
    reader = Reader.of(app, guest).open(f"/games/{game['id']}/review")
    work()
    reader.open(reader.url)
    point = read(guest, game, "review")["turning_points"][0]

    assert "wins" in point["happened"]
    assert point["happened"] in reader.text("#turn-1 .happened")
    assert "The choice cost" in reader.text("#turn-1 .cause")
    assert reader.texts("#turn-1 .why li") == point["why"] != []
    assert f"/moments/{game['moment']}" in reader.control("See the moment", "a")["href"]

    promote(guest, guest.play(moves(guest, fork(guest, game, "side", 0), "draw", "draw")))
    reader.press("Try the better move")
    assert guest.history(game, branch="Move 4 again")[1]["label"] == "Rest"


def test_a_review_from_an_earlier_release_opens_at_once_and_gets_its_reasons_later(app, guest, work):
    reader = Reader.of(app, guest).open(f"/games/{blundered(guest)['id']}/review")
    work()
    reasons = reader.open(reader.url).texts("#turn-1 .why li")
    draft = json.loads(rows(app, analyses)[0].body)
    blunder = draft["turning_points"][0]
    del blunder["why"], blunder["instead_of"], blunder["better"]["detail"]
    draft["turning_points"] = [blunder, blunder | {"at": 1, "choice": 0, "luck": 0, "better": None}]
    with app.app_context():
        connection().execute(update(analyses).values(body=json.dumps(draft)))
        db.session.commit()

    assert "being worked out" in reader.open(reader.url).text("#turn-1")
    assert len(reader.page.select(".turn")) == len(reader.page.select(".on-narrow .mark")) == 1
    work()
    assert reader.open(reader.url).texts("#turn-1 .why li") == reasons != []


@given(st.lists(st.floats(0, 100), max_size=6))
def test_markers_stay_on_the_graph_in_their_order_and_apart(places):
    markers = [marker for _, marker in sorted(zip(places, spread(places, 14), strict=True))]

    assert all(0 <= marker <= 100 for marker in markers)
    assert all(right - left > 13.98 for left, right in pairwise(markers))


def test_a_watcher_reads_the_review_and_is_offered_no_branch(app, guest, work):
    reader = Reader(app).open(f"/games/{blundered(guest, visibility='link')['id']}/review")
    work()

    assert reader.open(reader.url).page.select("#turn-1 .better")
    assert not reader.page.select("#turn-1 button")
    reader.open(f"{reader.url}?contest=1", 422)


def test_in_chromium_a_hint_and_the_review_arrive_by_themselves(guest, page, serve, work):
    live, ended = guest.start(ME, BOT), blundered(guest)
    tab = Tab(page, serve("--no-worker", toy=True).url).sign_in(guest)

    tab.open(f"/games/{live['id']}").press("Hint")
    expect(page.locator(".advice [data-awaits]")).to_be_visible()
    work()
    expect(page.locator(".advice li button")).to_have_count(3)

    tab.open(f"/games/{ended['id']}/review")
    expect(page.locator("progress")).to_be_visible()
    work()
    page.get_by_role("link", name="Turning point 1").click()
    expect(page.locator("#turn-1:target")).to_be_visible()
    assert tab.faults() == []
