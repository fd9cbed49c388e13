"""Every game's board can be drawn at any moment, offers each move once, and gives no secret away."""

import re
from collections import Counter
from html import unescape
from random import Random

import msgspec
import pytest
from jinja2 import StrictUndefined

from domain.games import RULESETS
from tests.support.boards import board_at
from tests.support.playthrough import every_table
from web import icons
from web.pages.play.boards import offers_in

pytestmark = pytest.mark.parametrize("played", [one for one in every_table() if one.ruleset.id in RULESETS], ids=str)


@pytest.fixture(autouse=True)
def strict(app):
    app.jinja_env.undefined = StrictUndefined
    with app.test_request_context():
        yield


def one_of_each_kind(played):
    """The last moment at which each kind of step is asked, and the end."""
    return {frozenset(type(one.step) for one in now.decisions): now for now in played.transitions}.values()


def values_of(offers):
    for offer in offers:
        yield offer.value
        yield from values_of(offer.then)


def test_no_move_is_offered_twice_and_all_that_opens_exists(played):
    for moment in one_of_each_kind(played):
        seats = [moment.decisions[0].seat] if moment.decisions else []
        board = board_at(played, moment, seats, board_id="left")
        html = board.picture() + board.guide()
        sent = Counter(map(unescape, re.findall(r'form="move" name="move" value="([^"]*)"', html)))
        offers = [offer for decision in board.decisions for offer in offers_in(decision)]
        ids = re.findall(r'\sid="([^"]*)"', html)

        assert [value for value, copies in sent.items() if copies > 1] == []
        assert {value for value in sent if "*" not in value} <= set(values_of(offers))
        assert set(re.findall(r'popovertarget="([^"]*)"', html)) <= set(ids)
        assert [name for name, copies in Counter(ids).items() if copies > 1 or not name.startswith("left-")] == []
        assert not re.search(r"\bNone\b(?! [a-z])|\sstyle=|plain-board", html)


def test_a_watcher_is_shown_the_same_whatever_the_secrets_are(played):
    moment = played.transitions[len(played.transitions) // 2]
    state = played.probe.disguise(moment.position.state, played.pack, None, Random(1))
    other = msgspec.structs.replace(moment, position=msgspec.structs.replace(moment.position, state=state))

    assert board_at(played, moment, []).picture() == board_at(played, other, []).picture()


def test_every_icon_in_the_starter_pack_exists(played):
    assert {card.icon for card in played.ruleset.preview(played.pack) if card.icon} <= icons.names()
