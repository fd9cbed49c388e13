"""An owner plays Warhammer Quest while typing in their cards: plain text, corrections and a pack that grows."""

from tests.support.api import ME, body
from tests.support.calls import call, export, read, upload
from tests.support.pack_files import MANIFEST, zip_of

FIRST = MANIFEST + """    abilities: 'quest start: text The Old King wakes; Scout suffers 3.'\n"""
SECOND = FIRST.replace("[Errand]", "[Errand, Return]") + MANIFEST.partition("quests:\n")[2].replace("Errand", "Return")


def correct(guest, game, correction, **values):
    return call(guest, game, "corrections", 201, correction=correction, values=values, reason="As the card says")


def moves(game):
    return [move["id"] for decision in game["decisions"] for move in decision["moves"]]


def test_a_campaign_is_played_as_its_quests_are_typed_in(guest):
    pack = body(guest.post("/packs", content=zip_of({"pack.yaml": FIRST})), 201)
    options = {"heroes": ["guard", "scout"], "leader": 0, "start": {"party": [{"advanced": ["aid"]}, {}]}}
    game = guest.start(ME, ME, ruleset="warhammer-quest", pack=pack["id"], options=options)
    assert "“The Old King wakes; Scout suffers 3.”" in game["decisions"][0]["prompt"]

    correct(guest, game, "enemy", enemy="box:old-king", to="lair")
    view = correct(guest, game, "wounds", hero_1=3)["view"]
    assert ([enemy["name"] for enemy in view["lair"]], view["heroes"][1]["wounds"]) == (["Old King"], 3)
    assert "action:attack" in moves(guest.move(game, "done"))

    assert moves(correct(guest, game, "end-quest", result="won")) == ["settle", "end-campaign"]
    assert moves(guest.play(game, 5)) == ["end-campaign"]

    body(guest.post(f"/packs/{pack['id']}/versions", content=zip_of({"pack.yaml": SECOND})), 201)
    assert moves(call(guest, game, "pack", 201, pack=pack["id"])) == ["lead:guard", "lead:scout"]
    game = guest.move(game)

    assert game["caption"] == "Quest 2 of 2: Return, round 1"
    assert read(guest, game, "chronicle")
    assert upload(guest, export(guest, game))["view"] == game["view"]
