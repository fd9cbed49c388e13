"""What could not be read back is never written."""

import pytest

from domain.games import RULESETS
from events.codec import UnreadableMove, codec_of
from tests.support.toy import state, steps
from tests.support.toy.ruleset import BAZAAR, Bazaar


class WithoutAnEvent(Bazaar):
    event_types = tuple(kind for kind in state.EVENTS if kind is not state.CoinsEarned)


class WithoutAStep(Bazaar):
    step_types = tuple(kind for kind in steps.STEPS if kind is not steps.Bid)


@pytest.mark.parametrize(("forgetful", "missing"), [(WithoutAnEvent, "CoinsEarned"), (WithoutAStep, "Bid")])
def test_a_move_with_an_unlisted_event_or_step_fails_and_leaves_the_game_as_it_was(
    forgetful, missing, guest, app, monkeypatch
):
    monkeypatch.setitem(RULESETS, "bazaar", forgetful())
    game = guest.move(guest.start(), "draw")

    with pytest.raises(UnreadableMove, match=f"'{missing}'"):
        guest.move(game, "rest")

    assert guest.look(game) == game


def test_a_field_of_the_wrong_type_is_refused():
    with pytest.raises(UnreadableMove, match="Expected `int`, got `null`"):
        codec_of(BAZAAR).encode_events([state.CoinsEarned(0, None)])
