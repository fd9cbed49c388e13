"""The audit, export and import pages, and the list of games."""

from io import BytesIO

from sqlalchemy import text

from service import limits
from service.adapters.database import db
from tests.support.pages import Reader


def upload(reader: Reader, content: bytes, status: int = 200) -> Reader:
    return reader.open("/imports").press("Import the game", status, file=(BytesIO(content), "game.jsonl"))


def download(reader: Reader) -> bytes:
    return reader.client.get(reader.control("Download the game", "a")["href"]).data


def test_the_audit_says_who_asked_who_agreed_and_what_was_seen(host, other, seated):
    host.press("Rest").press("Undo").press("Draw").press("Undo")
    other.open(host.url).press("Agree")

    draw, rest = host.follow("Audit").texts("#rewinds li")

    assert host.texts(".verdicts h2") == ["The log is whole", "The luck is sealed"]
    assert draw.startswith("Host took the main line back from move 1 to move 0. Past something seen Friend agreed")
    assert rest.startswith("Host took the main line back from move 1 to move 0. Nobody had to agree")
    assert not host.page.select("#seed")
    assert host.text("#verdict") == (
        "Nothing in this game's log was altered, and every roll and draw can be checked once the game ends, "
        "but play went back once past something that had been seen."
    )
    assert host.page.select("main section")[-1].select_one("#head")


def test_the_audit_tells_of_a_promoted_branch_by_its_name(host, played):
    host.open(f"{played}/history?at=4&panel=branches").press("Start the branch", branch_name="Scout").press("Rest")
    host.follow("Branches").press("Make it the main line")

    promotion, start = host.follow("Audit").texts("#rewinds li")

    assert start.startswith("Host started “Scout” from move 4, with the same luck. That line is now the main line.")
    assert promotion.startswith("Host made “Scout”, of 5 moves, the main line in place of one of 12.")


def test_the_audit_of_a_finished_game_opens_the_seed_and_counts_every_die(host, play_bots):
    play_bots(host.start("bot:standard", "bot:standard").game)

    host.follow("Audit")

    assert host.text("#luck h2") == "The luck follows its seed"
    assert host.text("#verdict") == "Nothing in this game's log was altered, and every roll and draw was fair."
    assert len(host.text("#seed")) == 64
    assert sum(map(int, host.texts(".shares td:nth-of-type(1)"))) == 2 * 2 * 3
    assert host.texts(".shares td:nth-of-type(3)") == ["16.7%"] * 6


def test_the_audit_names_a_record_that_was_tampered_with(app, host, played):
    with app.app_context():
        for (trigger,) in db.session.execute(text("SELECT name FROM sqlite_master WHERE type = 'trigger'")).all():
            db.session.execute(text(f"DROP TRIGGER {trigger}"))
        db.session.execute(text("UPDATE records SET body = replace(body, 'Rest', 'Nap') WHERE at = 1"))
        db.session.commit()

    assert host.follow("Audit").text("#chain h2") == "The log is damaged"
    assert "Record 2 does not match" in host.text("#chain")
    assert "fails its checks" in host.text("#verdict")


def test_a_newcomer_imports_an_export_with_its_notes_and_plays_on(host, other, played):
    board = host.text(".board")
    host.open(f"{played}/history?at=2&panel=notes").press("Add the note", text="Lucky")

    upload(other, download(host.follow("Export")))

    assert (other.url != played, other.text(".board")) == (True, board)
    assert other.press("Rest").at == 13
    assert "Move 2 · Host" in other.follow("History").follow("Notes").text("#notes")
    assert host.open(played).at == 12


def test_a_file_larger_than_a_form_is_taken(host, play_bots):
    play_bots(host.start("bot:standard", "bot:standard", "bot:standard", variant="long").game)
    content = download(host.follow("Export"))

    assert len(content) > limits.BODY_BYTES
    assert upload(host, content).at == 120


def test_a_damaged_file_is_refused_with_its_line_and_nothing_is_made(host, played):
    lines = download(host.follow("Export")).splitlines(keepends=True)

    assert "line 6" in upload(host, b"".join(lines[:5] + lines[6:]), 422).text(".notice.bad").lower()
    assert "Choose the file" in host.press("Import the game", 422).text(".notice.bad")
    assert len(host.open("/").page.select(".game-card")) == 1


def test_an_export_among_rivals_needs_their_consent(host, other, seated):
    table = host.url
    assert "must agree" in host.open(f"{table}/export.jsonl", 403).text(".notice.bad")

    host.press("Ask the others")
    other.open(table).press("Agree")

    assert download(host.open(table).follow("Export the game")).startswith(b"{")


def test_the_importer_hands_a_seat_to_a_friend(host, other):
    host.start("me", "me").follow("I am Host (seat 1)")
    upload(host, download(host.follow("Export"))).follow("I am Host (seat 1)").press("Offer seat 2")

    other.open(host.page.select_one("#invites input")["value"]).press("Take the seat")
    host.open(host.url).press("Rest")

    assert other.open(other.url).press("Rest").at == 2
    assert not other.page.select("#offer")


def test_the_list_of_games_is_filtered(host, play_bots):
    host.start("me", "bot:standard", title="Spring fair")
    host.start("me", "open", title="Autumn fair")
    play_bots(host.start("bot:standard", "bot:standard", title="Winter").game)

    def listed(**filters: str) -> list[str]:
        return host.open("/").press("Search", **filters).texts(".game-card h3")

    assert listed(title="FAIR") == ["Autumn fair", "Spring fair"]
    assert host.open("/?status=finished").texts(".game-card h3") == ["Winter"]
    assert listed(my_turn="True") == ["Spring fair"]
    assert listed(my_turn="False", title="fair") == ["Autumn fair"]
    assert listed(title="100%") == []
