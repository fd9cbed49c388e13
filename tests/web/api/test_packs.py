"""Owners' packs by API: their versions, who sees them, and a game that takes a new one."""

import pytest
from sqlalchemy import func, select

from events.store import schema
from service import limits
from service.adapters.database import db
from service.adapters.models import PackVersion
from service.hosting.purge import archive_as_operator, purge
from service.people import accounts
from tests.support.api import ME, OPEN, body
from tests.support.calls import call, consent, export, fork, read, undo, upload
from tests.support.pack_files import FILES, MANIFEST, edited, wares, zip_of
from tests.support.site import on_both_databases

WARHAMMER = "warhammer-quest"


def add(guest, content=None, status=201, **query):
    return body(guest.post("/packs", content=content or wares(), params=query), status)


def revise(guest, pack, content, status=201):
    return body(guest.post(f"/packs/{pack['id']}/versions", content=content), status)


def first_worth(guest, game):
    return int(read(guest, game, "pack", branch=game["branch"])["cards"][0]["facts"][0]["value"])


def count(app, table):
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(table))


@pytest.fixture
def pack(guest):
    return add(guest)


@pytest.fixture
def game(guest, friend, pack):
    return friend.join(guest.start(ME, OPEN, pack=pack["id"]))


@on_both_databases
def test_a_pack_is_uploaded_revised_renamed_downloaded_and_removed(guest, pack):
    path = f"/packs/{pack['id']}"
    revise(guest, pack, wares(first=50, cards=31))
    revise(guest, pack, wares(first=50, cards=31))
    body(guest.request("PATCH", path, json={"name": "Our box"}))

    (listed,) = guest.items("/packs")

    assert (pack["name"], listed["name"], listed["ruleset"], listed["version"]) == ("Curios", "Our box", "bazaar", 2)
    assert listed["versions"][1]["summary"] == "Adds card-31. Changes card-01."
    assert [len(guest.items(f"{path}/cards", version=number)) for number in (1, 2)] == [30, 31]
    assert guest.get(f"{path}/file", version=1).content == wares()
    assert guest.get(f"{path}/file", version=3).status_code == 404
    assert guest.request("DELETE", path).status_code == 204
    assert guest.items("/packs") == []


def test_the_files_of_a_folder_can_be_sent_as_a_form_and_come_back_as_a_zip(guest):
    pack = body(guest.post("/packs", files=[("files", (name, text)) for name, text in FILES.items()]), 201)

    again = add(guest, guest.get(f"/packs/{pack['id']}/file").content, name="Copy")

    assert guest.items(f"/packs/{again['id']}/cards") == guest.items(f"/packs/{pack['id']}/cards")


def test_the_starter_workbook_comes_back_as_a_workbook(guest):
    workbook = guest.get("/rulesets/bazaar/starter", format="xlsx").content

    answer = guest.get(f"/packs/{add(guest, workbook)['id']}/file")

    assert (answer.content, "trinkets-1.xlsx" in answer.headers["Content-Disposition"]) == (workbook, True)


def test_a_faulty_upload_is_told_every_fault_by_place_and_nothing_is_kept(guest):
    faulty = zip_of(
        edited("enemies.csv", "Rat,2,1", "Rat,two,1") | edited("pack.yaml", "explore Vault", "explore Valt")
    )

    assert add(guest, faulty, 422)["errors"] == {
        "enemies.csv, row 2, column health": ["“two” is not a whole number."],
        "pack.yaml, line 13, key goals": ["There is no location “Valt”. Did you mean “vault”?"],
    }
    assert guest.items("/packs") == []


def test_uploads_past_a_limit_are_refused(guest, pack, monkeypatch):
    assert guest.post("/packs", content=bytes(4_100_000)).status_code == 413
    assert "no file" in body(guest.post("/packs"), 422)["message"]
    monkeypatch.setattr(limits, "PACKS", 1)
    monkeypatch.setattr(limits, "PACK_VERSIONS", 1)
    assert "Remove one first" in add(guest, status=422)["message"]
    assert "as a new pack" in revise(guest, pack, wares(first=2), 422)["message"]


def test_only_its_owner_can_read_change_or_start_a_pack(friend, pack, game):
    path = f"/packs/{pack['id']}"
    calls = [("GET", ""), ("GET", "/cards"), ("GET", "/file"), ("POST", "/versions"), ("PATCH", ""), ("DELETE", "")]

    assert {friend.request(verb, path + more, json={"name": "Mine"}).status_code for verb, more in calls} == {404}
    assert friend.items("/packs") == []
    assert friend.post("/games", {"ruleset": "bazaar", "seats": [ME, ME], "pack": pack["id"]}).status_code == 422
    assert "no such pack" in call(friend, game, "pack", 422, pack=pack["id"])["message"]


def test_a_watcher_cannot_take_an_owners_pack_away_in_an_export(guest, friend, pack):
    shared, owned = (guest.play(guest.start(visibility="link", pack=one)) for one in (None, pack["id"]))

    assert export(friend, shared)
    assert "owner's own cards" in body(friend.get(f"/games/{owned['id']}/export"), 403)["message"]


def test_a_watcher_can_look_through_the_starter_pack_but_not_an_owners(guest, friend, pack):
    assert read(friend, guest.start(visibility="link"), "pack")["name"] == "Trinkets"
    assert "only its players" in read(friend, guest.start(visibility="link", pack=pack["id"]), "pack", 403)["message"]


def test_a_pack_for_one_game_cannot_start_another(guest, pack):
    answer = guest.post("/games", {"ruleset": WARHAMMER, "seats": [ME, ME], "pack": pack["id"]})

    assert "another game" in body(answer, 422)["message"]


def test_a_new_version_changes_a_game_only_once_its_players_agree(guest, friend, pack, game):
    revise(guest, pack, wares(first=50))
    assert [one["version"] for one in read(guest, game, "pack")["updates"]] == [2]
    assert read(friend, game, "pack")["updates"] == []

    call(guest, game, "pack", 202, pack=pack["id"])
    consent(friend, game, False)
    assert first_worth(friend, game) == 1

    pending = call(guest, game, "pack", 202, pack=pack["id"])["pending"]
    assert pending["text"].endswith("“Curios”: Changes card-01")
    assert read(friend, game, "pack")["proposed"]["changed"][0]["after"]["facts"][0]["value"] == "50"
    consent(friend, game)
    assert (first_worth(friend, game), read(guest, game, "pack")["updates"]) == (50, [])
    assert "already" in call(guest, game, "pack", 422, pack=pack["id"])["message"]


@pytest.mark.parametrize(("cards", "cause"), [(29, "lacks card-30"), (31, "does not fit")])
def test_a_version_that_does_not_fit_is_refused_before_anybody_is_asked(app, guest, pack, game, cards, cause):
    revise(guest, pack, wares(cards=cards))

    assert cause in call(guest, game, "pack", 422, pack=pack["id"])["message"]
    assert (guest.look(game)["pending"], count(app, schema.packs)) == (None, 1)


def test_undo_branches_audit_export_and_import_work_across_a_change_of_pack(guest, friend, pack):
    game = guest.play(guest.start(pack=pack["id"]), 2)
    revise(guest, pack, wares(first=50))
    call(guest, game, "pack", 201, pack=pack["id"])
    guest.play(game, 2)
    before = fork(guest, game, "old cards", 2)
    guest.play(before, 1)

    copy = upload(friend, export(guest, game))

    assert [first_worth(friend, copy | {"branch": name}) for name in ("main", "old cards")] == [50, 1]
    assert read(guest, game, "audit")["ok"]
    assert friend.play(copy)["result"] is not None
    undo(guest, game, to=2)
    assert first_worth(guest, game) == 1


def test_an_owner_types_in_the_next_quest_while_the_first_is_played(guest):
    pack = add(guest, zip_of())
    game = guest.play(guest.start(ruleset=WARHAMMER, pack=pack["id"], seed=1), 6)
    second = MANIFEST[MANIFEST.index("  - name") :].replace("Errand", "Return")
    revise(guest, pack, zip_of({"pack.yaml": MANIFEST.replace("[Errand]", "[Errand, Return]") + second}))

    call(guest, game, "pack", 201, pack=pack["id"])
    now = guest.look(game)
    while now["decisions"] and "Return" not in now["caption"]:
        now = guest.play(game, 5)

    assert "Quest 2 of 2: Return" in now["caption"]
    assert upload(guest, export(guest, game))["view"] == now["view"]


def test_a_game_outlives_its_pack_and_its_owners_account(app, guest, friend, game):
    with app.app_context():
        accounts.erase(guest.id)

    assert count(app, PackVersion) == 0
    assert read(friend, game, "pack")["name"] == "Curios"


@on_both_databases
def test_a_purge_removes_the_cards_that_no_other_game_has(app, guest, pack):
    games, left = [guest.start(pack=pack["id"]) for _ in range(2)], []
    for game in games:
        with app.app_context():
            archive_as_operator(game["id"])
            purge(game["id"])
        left.append(count(app, schema.packs))

    assert left == [1, 0]
    assert guest.start(pack=pack["id"])["status"] == "playing"


def test_the_preview_names_an_assumed_encoding_which_is_no_part_of_the_stored_pack(app, guest):
    pack = add(guest, zip_of(encoding="cp1252"))
    revise(guest, pack, zip_of({"pack.yaml": f"{MANIFEST}encoding: mac-roman\n"}, "mac_roman"))
    revise(guest, pack, zip_of())

    previews = [body(guest.get(f"/packs/{pack['id']}/cards", version=number)) for number in (1, 2, 3)]

    assert [preview["assumed_encoding"] for preview in previews] == ["Windows-1252", None, None]
    with app.app_context():
        assert len({(one.hash, one.body) for one in db.session.scalars(select(PackVersion))}) == 1


def test_a_refusal_names_the_assumed_encoding_that_may_be_its_cause(guest):
    refusal = add(guest, zip_of({"heroes.csv": ""}, "cp1252"), 422)

    assert "assumed to be Windows-1252" in refusal["errors"]["pack.yaml, key encoding"][0]


@pytest.mark.parametrize("upload", [zip_of(encoding="mac_roman"), b"no longer a pack"], ids=["Mac", "refused"])
def test_a_version_that_an_earlier_release_read_otherwise_keeps_its_cards_and_names_no_encoding(app, guest, upload):
    pack = add(guest, zip_of())
    with app.app_context():
        db.session.scalars(select(PackVersion)).one().upload = upload
        db.session.commit()

    preview = body(guest.get(f"/packs/{pack['id']}/cards"))

    assert "Small, and très hungry." in [card.get("flavour") for card in preview["items"]]
    assert preview["assumed_encoding"] is None
