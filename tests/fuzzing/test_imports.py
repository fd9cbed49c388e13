"""Damaged and forged exports of each game are refused in words, or else they open and play on."""

from hashlib import sha256

import pytest

from domain.games import RULESETS
from tests.fuzzing.mangling import Crashes, mangle_json, mangled_bytes
from tests.support.api import ME, first_move
from tests.support.calls import branches, call, export, fork, undo
from tests.support.forging import Forgery, compact


@pytest.fixture(params=list(RULESETS))
def exported(request, guest) -> bytes:
    """A short game with an undo, a branch and a note."""
    seats = [ME] * RULESETS[request.param].variant(None).seats[0]
    game = guest.play(guest.start(*seats, ruleset=request.param, seed=1), 10)
    side = guest.play(fork(guest, guest.play(undo(guest, game), 2), "side", 5, luck="fresh"), 2)
    call(guest, side, "notes", 201, text="Here")
    return export(guest, game)


def damaged(content: bytes, rng) -> bytes:
    return mangled_bytes(content, rng)


def forged(content: bytes, rng) -> bytes:
    """Its hashes are right."""
    file = Forgery(content)
    first, second = (rng.randrange(len(file.records)) for _ in range(2))
    match rng.randrange(10):
        case 0:
            file.records[first]["entry"] = file.entry(second)
        case 1:
            file.append(file.records[first]["by"], **file.entry(first))
        case 2:
            mangle_json([file.header, file.people], rng)
        case 3 | 4:
            mangle_json(file.packs[0], rng)
            file.entry(0)["pack"] = sha256(compact(file.packs[0]).encode()).hexdigest()
        case _:
            mangle_json(file.records, rng)
    return file.sealed()


def use(guest, game) -> None:
    for name in branches(guest, game, all=True):
        for route in ("", "/history", "/audit", "/chronicle", "/statistics", "/outline", "/pack"):
            assert guest.get(f"/games/{game['id']}{route}", branch=name).status_code == 200, route
    if game["decisions"] and game["decisions"][0]["moves"]:
        assert guest.post(f"/games/{game['id']}/moves", first_move(game)).status_code < 500


def test_a_damaged_or_forged_file_is_refused_or_opens_everywhere(guest, exported, rng, times):
    crashes, statuses = Crashes(), set()
    for number, spoil in enumerate([damaged, forged, forged, forged] * 3 * times):
        content = spoil(exported, rng)
        with crashes.noted((number, spoil.__name__)):
            response = guest.post("/imports", content=content)
            statuses.add(response.status_code)
            if response.status_code == 201:
                use(guest, response.json())

    crashes.check()
    assert {422} <= statuses <= {201, 422}
