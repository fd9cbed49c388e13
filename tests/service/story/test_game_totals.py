"""A game's kept totals always equal a count of its whole main line."""

from random import Random

import pytest
from sqlalchemy import update

from events.store.schema import totals
from service.story import game_totals
from tests.support.calls import fork, promote, read, undo
from tests.support.rows import execute


def kept_and_whole(guest, game):
    (career,) = guest.items("/statistics")
    return career["overall"]["totals"], read(guest, game | {"branch": "main"}, "statistics")["players"][0]["totals"]


@pytest.mark.parametrize("seed", range(3))
def test_through_play_undos_promotions_and_the_end(guest, seed):
    rng, game = Random(seed), guest.start(variant="long", seed=seed)
    for number in range(10):
        game = guest.play(game, rng.randint(3, 9))
        if rng.random() < 0.3:
            game = undo(guest, game, to=rng.randrange(game["head"]))
        elif rng.random() < 0.3:
            game = promote(guest, guest.play(fork(guest, game, f"Side {number}", game["head"] - 2, luck="fresh"), 4))
        kept, whole = kept_and_whole(guest, game)
        assert kept == whole

    kept, whole = kept_and_whole(guest, guest.play(game))
    assert kept == whole


def test_only_new_moves_are_counted_unless_what_is_kept_is_damaged_or_old(app, guest, monkeypatch):
    game, firsts, story = guest.play(guest.start(variant="long"), 10), [], game_totals.seen_story
    monkeypatch.setattr(game_totals, "seen_story", lambda *asked: firsts.append(asked[3]) or story(*asked))

    for harm in (None, None, {"body": "{"}, {"version": "old"}):
        game = guest.play(game, 2)
        if harm:
            execute(app, update(totals).values(harm))
        kept, whole = kept_and_whole(guest, game)
        assert kept == whole

    assert firsts == [0, 13, 0, 0]
