"""The pages for packs, and a game's Cards tab."""

from io import BytesIO

from tests.support.pack_files import FILES, edited, wares, zip_of
from tests.support.pages import Tab


def send(reader, content: bytes, status: int = 200):
    return reader.press("Check and upload", status, files=(BytesIO(content), "mine.zip"))


def test_a_newcomer_uploads_a_pack_and_sees_every_card_as_text(host):
    marked_up = edited("enemies.csv", "Old King", "<b>King</b>") | {"heroes.csv": FILES["heroes.csv"] + "\n" * 80_000}
    files = [(BytesIO(text.encode()), name) for name, text in (FILES | marked_up).items()]

    host.open("/packs").press("Check and upload", files=files)

    assert host.text("h1") == "Small"
    assert len(host.texts(".proof")) == 1 + 2 + 16 + 3 + 2 + 1 + 3
    assert "<b>King</b> Nemesis · Tier 1 Health9 Attack3 Resilience0 Inflict" in host.texts(".proof")


def test_a_refused_version_lists_its_faults_and_leaves_the_pack_as_it_was(host):
    send(host.open("/packs"), zip_of())

    send(host, zip_of(edited("enemies.csv", "health", "helth") | {"heroes.csv": ""}), 422)

    assert host.texts(".faults dt") == ["enemies.csv, row 1, column B", "heroes.csv"]
    assert "Did you mean “health”?" in host.text(".faults")
    assert host.texts(".versions a") == ["Version 1"]


def test_a_pack_is_renamed_and_removed_by_its_owner_alone(host, other):
    address = send(host.open("/packs"), wares()).url
    other.start("me", "me").open(address, 404)

    assert host.press("Rename", 422, pack_name="x" * 121).page.find(id="field-pack-name")["value"] == "x" * 121
    assert host.press("Rename", pack_name="Our box").text("h1") == "Our box"
    assert not host.press("Remove the pack").page.select("#packs")


def test_the_starter_workbook_is_edited_and_proposed_on_the_cards_tab(host, other, seated):
    table = host.url
    workbook = host.client.get("/packs/starter/bazaar/pack.xlsx").data
    send(send(host.open("/packs"), workbook), wares(first=50))

    host.open(table).follow("Cards")
    assert host.text("#in-play h2") == "Trinkets"
    host.press("Propose this version")

    assert other.open(host.url).texts("#proposed mark") == ["1", "50"]
    other.press("Agree")
    assert host.open(host.url).text("#in-play h2") == "Curios"
    assert not host.page.select(".update")


def test_a_version_that_lacks_a_card_says_why_it_cannot_be_proposed(host):
    table = host.start("me", "bot:standard").url
    send(host.open("/packs"), wares(cards=29))

    host.open(table).follow("Cards")

    assert "This version lacks card-30." in host.text(".update")
    assert not host.page.select(".update button")


def test_a_pack_is_uploaded_in_a_browser_and_its_cards_are_readable(page, serve):
    tab = Tab(page, serve("--no-worker").url).open("/packs")

    page.set_input_files("#files", {"name": "mine.zip", "mimeType": "application/zip", "buffer": zip_of()})
    tab.press("Check and upload")

    page.get_by_role("heading", name="Old King").wait_for()
    assert tab.faults() == []


def test_the_preview_names_the_encoding_that_was_assumed_for_the_version_shown(host):
    assert "assumed to be Windows-1252" in send(host.open("/packs"), zip_of(encoding="cp1252")).text("main")
    assert "assumed" not in send(host, zip_of()).text("main")
    assert "assumed to be Windows-1252" in host.follow("Version 1").text("main")
