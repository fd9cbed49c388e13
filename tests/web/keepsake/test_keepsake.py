"""The keepsake: one file that holds a game's story and asks for nothing."""

import re

import pytest
from bs4 import BeautifulSoup

from domain.games import RULESETS
from tests.support.api import ME, RANDOM_BOT, body
from tests.support.pages import Tab
from tests.web.pages.play.test_logbook import begin, log_first_quest
from web.keepsake import file

GAMES = ("warhammer-quest", "adventurers", "mummys-tomb", "adventure-land", "butkintuch")
MARKUP = '</style><script>alert(1)</script> </body> <use href="x"> “here”'


@pytest.fixture
def finish(guest, play_bots):
    def play(ruleset, **settings):
        game = guest.start(RANDOM_BOT, RANDOM_BOT, ruleset=ruleset, seed=2, **settings)
        play_bots(game)
        return guest.look(game)

    return play


def keepsake(guest, game, **query) -> BeautifulSoup:
    answer = guest.get(f"/games/{game['id']}/keepsake", **query)
    assert answer.status_code == 200
    return BeautifulSoup(answer.content, "html.parser")


def loose_ends(page: BeautifulSoup) -> set[str]:
    """All that the file refers to and does not hold."""
    held = {f"#{tag['id']}" for tag in page.select("[id]")}
    wanted = {tag[name] for name in ("href", "src", "action") for tag in page.select(f"[{name}]")}
    wanted |= {f"#{tag['popovertarget']}" for tag in page.select("[popovertarget]")}
    wanted |= set(re.findall(r"""(?:url\(|@import )["']?([^"')]+)""", str(page)))
    return {one for one in wanted - held if not one.startswith("data:")}


@pytest.mark.parametrize("ruleset", GAMES)
def test_it_holds_the_chronicle_the_statistics_and_a_board_for_each_highlight(app, guest, finish, ruleset):
    game = finish(ruleset, visibility="link")
    path = f"/games/{game['id']}"
    body(guest.post(f"{path}/notes", {"at": game["head"], "text": MARKUP}), 201)
    highlights = app.test_client().get(f"{path}/history/marks").json["highlights"]

    answer = guest.get(f"{path}/keepsake")

    page = BeautifulSoup(answer.content, "html.parser")
    assert len(answer.content) < 3_000_000
    assert re.fullmatch(r"attachment; filename=[\w-]+-keepsake\.html", answer.headers["Content-Disposition"])
    assert (loose_ends(page), page.select("script")) == (set(), [])
    chapters = body(guest.get(f"{path}/chronicle"))["chapters"]
    assert [title.text for title in page.select(".chapter h3")] == [chapter["title"] for chapter in chapters]
    assert len(page.select(".prose")) >= 2
    assert page.select(".prose .decisive")[-1]["href"] == f"#move-{game['head']}"
    assert all(page.select(part) for part in (".chapter:last-child .deciding a", ".chapter-course", ".honours"))
    assert len(page.select("#statistics .bars")) == len(RULESETS[ruleset].annals.measures) + 1
    assert {f"move-{at}" for at in highlights} <= {board.parent["id"] for board in page.select(".still > .board")}
    assert page.select_one("blockquote p").text == MARKUP
    assert "game-icons.net, under CC BY 3.0" in page.select_one("body > footer").text


def test_a_file_that_would_be_too_large_gives_up_lesser_boards_first(guest, finish, monkeypatch):
    game = finish("warhammer-quest")
    monkeypatch.setattr(file, "MOST_BYTES", 500_000)

    content = guest.get(f"/games/{game['id']}/keepsake").content

    page = BeautifulSoup(content, "html.parser")
    assert len(content) <= 500_000
    assert [bool(page.select(link["href"])) for link in page.select(".deciding a")] == [True] * 5


def test_a_logbook_has_one_on_its_chronicle_and_export_pages_and_a_stranger_has_none(host, other):
    table = log_first_quest(begin(host, "me", "me")).url
    address = host.follow("Chronicle").control("Keepsake", "a")["href"]

    host.open(table).follow("Export").follow("Download the keepsake")

    assert host.url == address
    assert "Quest 1: The Stair is won." in host.texts(".still > header h3")
    assert loose_ends(host.page) == set()
    other.open(address, 404)


def test_it_is_of_the_branch_that_is_asked_for(guest, toy):
    game = guest.play(guest.start(ME, ME), 6)
    body(guest.post(f"/games/{game['id']}/branches", {"name": "side", "at": 2}), 201)

    assert keepsake(guest, game).select(".still")[-1]["id"] == "move-6"
    assert keepsake(guest, game, branch="side").select(".still")[-1]["id"] == "move-2"
    assert guest.get(f"/games/{game['id']}/keepsake", branch="none").status_code == 404


def test_it_opens_from_a_file_with_the_server_stopped_and_makes_no_request(guest, finish, page, serve, tmp_path):
    game, server = finish("warhammer-quest"), serve("--no-worker")
    Tab(page, server.url).sign_in(guest).open(f"/games/{game['id']}/chronicle")
    with page.expect_download() as download:
        page.get_by_role("link", name="Keepsake").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    page.goto("about:blank")
    server.kill()
    requests, errors = [], []
    page.on("request", lambda sent: sent.url.startswith("data:") or requests.append(sent.url))
    page.on("console", lambda message: errors.append(message.text))
    page.set_viewport_size({"width": 375, "height": 667})

    page.goto(saved.as_uri())
    page.get_by_role("link", name="See it on the board").last.click()

    assert "the campaign is" in page.inner_text(".still:target > header h3")
    assert page.evaluate("document.querySelector('.still:target use').getBBox().width") > 0
    assert page.evaluate("document.fonts.ready.then((all) => [...all].map((font) => font.status))") == ["loaded"] * 2
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.locator(".still").nth(-2).locator(".piece-cover").first.click()
    assert page.locator(":popover-open").is_visible()
    assert (requests, errors) == ([saved.as_uri()], [])
