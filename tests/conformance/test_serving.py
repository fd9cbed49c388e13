"""Every game gets owners' packs, table dice and the pages of a finished game, with no code of its own for them."""

import io
import zipfile

import msgspec
import pytest

from tests.support import calls
from tests.support.api import ME, body
from tests.support.pages import Reader
from tests.support.playthrough import FIRST_TABLES, every_ruleset
from tests.support.storing import store

each_game = pytest.mark.parametrize("ruleset", every_ruleset(), ids=lambda ruleset: ruleset.id)


@each_game
def test_an_owners_copy_of_the_starter_pack_is_uploaded_and_played_with_real_dice(guest, ruleset):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for file in ruleset.starter_folder.iterdir():
            archive.write(file, file.name)
    pack = body(guest.post("/packs", content=content.getvalue()), 201)

    game = guest.start(ME, ME, ruleset=ruleset.id, pack=pack["id"], dice="table", secrets_may_show=True)
    for _ in range(20):
        if not game["decisions"]:
            break
        asked = game["decisions"][0]
        typed = asked["kind"] == "chance"
        answer = {"outcomes": asked["faces"][: asked["count"]]} if typed else {"move": asked["moves"][-1]["id"]}
        game = calls.call(guest, game, "moves", 201, decision=asked["id"], **answer)

    assert calls.read(guest, game, "audit")["luck"]["typed"] > 0


@pytest.mark.parametrize("played", FIRST_TABLES, ids=str)
def test_at_the_end_everything_opens_and_each_seats_own_sight_can_still_be_had(played, app, guest):
    with app.app_context():
        game = {"id": store(played, guest.id)}
    body(guest.request("PATCH", f"/games/{game['id']}", json={"visibility": "link"}))
    ruleset, at = played.ruleset, len(played.states) // 2

    def view_of(state):
        return msgspec.json.decode(msgspec.json.encode(ruleset.view(state, played.pack, 1)))

    assert guest.look(game, at=at, seat=1)["view"] == view_of(played.states[at])
    assert guest.look(game, at=at, seat=1, hindsight=False)["view"] == view_of(ruleset.known_to(played.states[at], 1))
    told = [calls.read(guest, game, "history", seat=1, hindsight=hindsight) for hindsight in (True, False)]
    assert (told[0] != told[1]) == ruleset.has_secrets

    watcher = Reader(app).open(f"/games/{game['id']}/history?at={at}")
    assert len(watcher.texts("#eyes a")) == (played.setup.seats + 1 if ruleset.has_secrets else 0)
    if ruleset.has_secrets:
        whole, own = watcher.text(), watcher.open(watcher.page.select("#eyes a")[-1]["href"]).text()
        assert whole != own
    for page in ("chronicle", "statistics", "audit", "history?panel=outline"):
        assert watcher.open(f"/games/{game['id']}/{page}").texts("h1")
