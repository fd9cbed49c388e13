"""Warhammer Quest's table and guide, drawn for the positions of seeded games."""

import re
from collections import Counter
from functools import cache
from html import unescape
from itertools import product

import msgspec
import pytest
from bs4 import BeautifulSoup

from domain.games import RULESETS
from domain.games.warhammer_quest.events.base import Fortune
from domain.kernel.ruleset import Setup
from tests.support.boards import board_at
from tests.support.playthrough import Playthrough
from web.pages.play.boards import offers_in

RULESET = RULESETS["warhammer-quest"]
PAIR = Playthrough(RULESET, Setup("campaign", 2), "random", 1)
FOUR = Playthrough(RULESET, Setup("campaign", 4), "random", 2)
DELVE = Playthrough(RULESET, Setup("delve", 3), "standard", 3)
MARKUP = """<i data-forged="'">"""
NO_THING = re.compile(r"pass|accept|decline|take|attack:(all|no-more)|first:.+")
"""The moves that need no piece: a plain yes or no, and those that concern no one card on the table."""

pytestmark = pytest.mark.usefixtures("strict")


def soup(html):
    return BeautifulSoup(html, "html.parser")


def kind_of(moment):
    return moment.position.state.stage, *{type(decision.step).__name__ for decision in moment.decisions}


@cache
def one_of_each(mark=lambda play, moment: kind_of(moment)):
    """Of all three games, the last position with each mark: by default, each kind of decision."""
    return list({mark(play, now): (play, now) for play in (DELVE, PAIR, FOUR) for now in play.transitions}.values())


def labels(play, moment):
    state = moment.position.state
    return [(one.seat, move, one.label(state, play.pack, move)) for one in moment.decisions for move in one.options]


def layout_of(play, moment):
    """What is asked, and of which sorts of piece in which places: all that settles where a button is drawn."""

    def sort_of(seat, piece):
        kind, *rest = (piece or "").split(":")
        if enemy := moment.position.state.enemy(rest[-1] if rest else None):
            return enemy.zone, enemy.hero == seat, enemy.card is None
        return kind, str(seat) in rest, type(play.pack.cards.get(rest[-1] if rest else None))

    sorts = frozenset(sort_of(seat, label.piece) for seat, _, label in labels(play, moment))
    return kind_of(moment), play.setup.seats, sorts


def moments(play, step):
    found = [moment for moment in play.transitions if step in kind_of(moment)]
    assert found, f"{play} never asks {step}"
    return found


def test_each_move_with_a_piece_is_one_button_wherever_that_piece_lies():
    for play, moment in one_of_each(layout_of):
        board = board_at(play, moment)
        offered = [offer.value for decision in board.decisions for offer in offers_in(decision) if offer.piece]

        buttons = re.findall(r'<button [^>]*form="move" name="move" value="([^"]*)"', board.picture())

        assert Counter(map(unescape, buttons)) == Counter(offered), kind_of(moment)


def test_each_move_that_concerns_a_thing_has_a_piece():
    for play, moment in one_of_each(layout_of):
        for _, move, label in labels(play, moment):
            assert label.piece or NO_THING.fullmatch(move), label.text


def test_everything_that_opens_has_one_explanation():
    for (play, moment), seats in product(one_of_each(), (None, [1], [])):
        html = board_at(play, moment, seats, board_id="left").picture()
        ids = re.findall(r'\sid="([^"]*)"', html)

        assert set(re.findall(r'popovertarget="([^"]*)"', html)) <= set(ids)
        assert [name for name, copies in Counter(ids).items() if copies > 1 or not name.startswith("left-")] == []
        assert ('form="move"' in html) <= any(seats is None or one.seat in seats for one in moment.decisions)


def test_the_table_is_drawn_wherever_real_dice_or_cards_would_be_asked_for():
    waits = {(type(event), before.stage): before for before, event, _ in FOUR.facts() if isinstance(event, Fortune)}
    assert len(waits) > 5

    for state in waits.values():
        position = msgspec.structs.replace(FOUR.start.position, state=state)
        board = board_at(FOUR, msgspec.structs.replace(FOUR.start, position=position, decisions=()))

        assert all(hero.name in board.picture() for hero in board.game.view.heroes)
        assert "None" not in board.guide()


def test_a_packs_text_stays_text():
    def forge(value):
        if isinstance(value, dict):
            worded = ("name", "flavour", "blurb", "icon", "victory_text", "defeat_text", "tally_name")
            return {key: f"{part}{MARKUP}" if key in worded else forge(part) for key, part in value.items()}
        return [forge(part) for part in value] if isinstance(value, list) else value

    pack = msgspec.convert(forge(msgspec.json.decode(msgspec.json.encode(PAIR.pack))), RULESET.pack_type)

    for play, moment in one_of_each():
        board = board_at(play, moment, pack=pack)
        html = str(board.picture() + board.guide())

        assert MARKUP in unescape(html)
        assert "<i data-forged" not in html
        assert 'data-forged="' not in html


def test_the_table_lies_before_the_viewers_hero_or_the_one_who_must_act():
    moment = moments(FOUR, "ChooseAction")[0]
    acting, heroes = moment.decisions[0].seat, moment.position.state.heroes
    idle = (acting + 1) % 4

    for seats, nearest in ([idle], idle), (None, acting), ([], acting):
        page = soup(board_at(FOUR, moment, seats).picture())

        assert page.select_one(".wq-own .wq-mat")["aria-label"] == FOUR.pack.name_of(heroes[nearest].card)
        assert len(page.select(".wq-party .wq-mat")) == 3


def test_a_button_on_a_card_is_brief_and_shows_the_odds_but_is_read_out_whole():
    board = board_at(PAIR, moments(PAIR, "ChooseAction")[0])
    offer = next(offer for offer in offers_in(board.decisions[0]) if offer.value.endswith("action:explore"))

    button = soup(board.picture()).find("button", value=offer.value)

    assert button.b.text == "Explore"
    assert [line.text for line in button("small")] == offer.detail.split(" · ")
    assert button["aria-label"] == f"{offer.label}. {offer.detail}"


def test_a_label_that_does_not_name_its_piece_is_shown_as_it_is():
    page = soup(board_at(DELVE, moments(DELVE, "ChooseTravel")[0]).picture())

    assert {words.text for words in page.select(".wq-location .piece-move b")} == {"Travel on", "Stay another round"}


def test_an_enemy_explains_each_of_its_keywords():
    board = board_at(DELVE, next(moment for moment in DELVE.transitions if moment.position.state.engaged(0)), [0])
    enemy, page = board.game.view.heroes[0].engaged[0], soup(board.picture())

    opener = page.select_one(f"#board-enemy-{enemy.id} [popovertarget]")
    told = page.find(id=opener["popovertarget"]).get_text()

    assert enemy.bar
    assert all(f"{word.name}. {word.text}" in told for word in enemy.bar)


def test_discard_piles_and_the_pool_list_their_cards():
    board = board_at(PAIR, max(moments(PAIR, "ChooseAction"), key=lambda m: len(m.position.state.dungeon_deck.discard)))
    view, page = board.game.view, soup(board.picture())
    piles = {f"pile-{name}": deck.discard for name, deck in msgspec.structs.asdict(view.decks).items()}

    assert view.decks.dungeon.discard
    for key, cards in (piles | {"pool": view.pool}).items():
        assert {name.text for name in page.select(f"#board-{key} .playing-card-name")} == {card.name for card in cards}


def test_the_trainer_shows_each_advanced_action_beside_its_basic_one():
    moment = moments(PAIR, "Visit")[0]
    hero = moment.position.state.heroes[1].card

    lessons = soup(board_at(PAIR, moment, [1]).picture()).select(".wq-visitor .wq-lesson")

    assert [[name.text for name in lesson.select(".wq-name")] for lesson in lessons] == [
        [PAIR.pack.action_of[hero, kind, advanced].name for advanced in (False, True)]
        for kind in ("attack", "explore", "aid", "rest")
    ]


def test_the_guide_speaks_throughout_the_first_round_and_never_in_a_later_quest():
    for moment in FOUR.transitions:
        state = moment.position.state
        if not state.results and state.round <= 1:
            assert all(board_at(FOUR, moment, [seat]).guide() for seat in range(4))
    for play, moment in one_of_each():
        if moment.position.state.quest_number > 1:
            assert not board_at(play, moment).guide()


def test_only_the_seat_that_chooses_the_leader_is_told_to():
    moment = moments(FOUR, "ChooseLeader")[0]
    told = [seat for seat in range(4) if "choose who starts" in board_at(FOUR, moment, [seat]).guide()]
    assert told == [moment.decisions[0].seat]


def test_each_newcomer_is_told_the_goal_at_their_first_turn():
    turns = [moment for moment in moments(FOUR, "ChooseAction") if not moment.position.state.results]
    firsts = {moment.decisions[0].seat: moment for moment in turns if moment.position.state.round == 1}
    assert len(firsts) > 1

    for seat, moment in firsts.items():
        board = board_at(FOUR, moment, [seat])
        assert f"Your goal: {board.game.view.quest.goal}" in soup(board.guide()).get_text()


def test_the_road_shows_quests_before_a_late_start_and_one_that_is_not_typed_in_yet():
    late = Playthrough(RULESET, Setup("campaign", 2, {"start": {"quest": 2}}), "standard", 1)
    late.pack = msgspec.structs.replace(PAIR.pack, campaign=PAIR.pack.campaign[:2])
    asked = moments(late, "SettleOrEnd")[0]
    settling = late.engine.decide(asked.position, asked.decisions[0], "settle")

    page = soup(board_at(late, settling).picture())

    assert "wq-own" in board_at(late, asked).picture()
    assert [name.text for name in page.select(".wq-road b")] == ["Quest 1", "The Toll at Gallows Weir"]
    assert "Quest 3 is not in the pack yet" in page.select_one(".wq-next").text
    assert page.select_one(".wq-next a")["href"].startswith("/games/game/cards")
