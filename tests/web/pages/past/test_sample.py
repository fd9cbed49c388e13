"""The sample campaign, and a visitor's copy of it."""

from service.play.table import open_unchecked
from service.story.career import careers
from tests.support.pages import Reader


def test_a_newcomer_plays_on_from_a_moment_of_the_sample_in_one_copy_however_often_they_tap(app):
    newcomer = Reader(app, "Ana")
    sample = f"/games/{newcomer.open('/sample').game['id']}"
    assert "its last quest" in newcomer.follow("Play on from here").text("#sample")
    assert "takes no notes or branches" in newcomer.open(f"{sample}/history?at=40&panel=notes").text("#sample")
    assert "name" in newcomer.press("Make my copy", name=" ").text(".notice.bad")
    button = newcomer.control("Make my copy")

    copy = newcomer.press(button).url

    assert (copy != sample, newcomer.at) == (True, 40)
    assert newcomer.page.select('[form="move"][name="move"]')
    assert newcomer.press(button).url == copy
    assert newcomer.follow("Branches").texts(".tree strong") == ["Main line: My own way", "As the bots played it"]
    assert "Mine" in newcomer.open(f"{copy}/history?panel=notes").press("Add the note", text="Mine").text("#notes")
    assert not newcomer.page.select("#sample")
    assert newcomer.open(f"{sample}/branches").texts(".tree strong") == ["Main line"]
    with app.app_context():
        records = [career.overall for career in careers(open_unchecked(copy.split("/")[2]).game.host)]
    assert not any(record.finished or any(record.totals.values()) for record in records)


def test_no_other_game_is_copied_this_way(host, played):
    token = host.page.select_one("[name=csrf_token]")["value"]

    assert host.client.post(f"{played}/copies", data={"csrf_token": token}).status_code == 404
