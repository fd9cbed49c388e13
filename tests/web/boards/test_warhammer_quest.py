"""Warhammer Quest's table and guide, drawn for the positions of seeded games."""

import re
from collections import Counter
from functools import cache
from html import unescape
from itertools import combinations, product

import msgspec
import pytest
from bs4 import BeautifulSoup

from domain.games import RULESETS
from domain.games.warhammer_quest.events.base import Fortune
from domain.games.warhammer_quest.rules.heroes import PlaceToken
from domain.games.warhammer_quest.state import MAX_TOKENS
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
        board = board_at(play, moment, [one.seat for one in moment.decisions[:1]])
        offered = [offer.value for decision in board.decisions for offer in offers_in(decision) if offer.piece]

        values = re.findall(r'<button [^>]*form="move" name="move" value="([^"]*)"', board.picture())
        buttons = Counter(unescape(value).split("|")[0] for value in values)

        assert [value for value in offered if buttons[value] != 1] == [], kind_of(moment)


def test_each_hero_and_enemy_the_location_and_the_peril_track_is_on_the_table_by_name():
    for play, moment in one_of_each():
        board = board_at(play, moment)
        view = board.game.view
        if view.stage == "quest" and view.location:
            enemies = [*view.shadows, *view.lair, *(enemy for hero in view.heroes for enemy in hero.engaged)]
            table = board.picture().split('<div popover id="board-quest"')[0]
            drawn = Counter(re.findall(r'data-piece="([^"]*)"', table))

            assert {
                drawn[name] for name in ("location", "peril", *(one.piece for one in (*view.heroes, *enemies)))
            } == {1}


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

        assert page.select_one("[data-own]")["aria-label"] == FOUR.pack.name_of(heroes[nearest].card)
        assert len(page.select(".wq-party .wq-mate")) == 3


def test_an_action_card_is_its_button_and_shows_what_it_does_and_its_odds():
    board = board_at(
        PAIR, next(now for now in moments(PAIR, "ChooseAction") if "action:explore" in now.decisions[0].options)
    )
    offer = next(offer for offer in offers_in(board.decisions[0]) if offer.move == "action:explore")
    mean, *chances = [part.split()[0] for part in offer.detail.split(" · ")]

    button = soup(board.picture()).find("button", value=offer.value)

    assert button.parent.select_one(".wq-purpose").text.startswith(f"About {mean} ")
    assert [figure.text for figure in button.parent.select(".wq-odds strong")] == chances
    assert button["aria-label"] == f"{offer.label}. {offer.detail}"


def test_travel_is_answered_in_a_tray_that_says_what_follows():
    board = board_at(DELVE, moments(DELVE, "ChooseTravel")[0])

    buttons = soup(board.picture()).select(".wq-tray button")

    assert [button.b.text for button in buttons] == [move.label for move in board.decisions[0].moves]
    assert all(button.select(".wq-odds small") for button in buttons)


def token_questions():
    """One for each number of tokens to place, and each way in which the hero's cards are filled."""
    found = {}
    for play in (DELVE, PAIR, FOUR):
        for moment in play.transitions:
            for one in moment.decisions:
                if isinstance(one.step, PlaceToken) and one.step.amount > 1:
                    held = tuple(action.tokens for action in moment.position.state.heroes[one.seat].actions)
                    found[one.step.amount, held] = play, moment, one
    assert {2, 3} <= {amount for amount, _ in found}
    assert {0, 1, 2} == {tokens for _, held in found for tokens in held}
    return found.values()


def tokens_placed(play, moment, seat, chain):
    """Raises unless each move of the chain answers a question about tokens."""
    placed = Counter()
    for move in chain:
        decision = next(one for one in moment.decisions if one.seat == seat)
        assert isinstance(decision.step, PlaceToken)
        moment = play.engine.decide(moment.position, decision, move)
        placed[move] += 1
    return placed


def test_every_split_of_the_tokens_that_the_page_allows_is_one_chain_that_the_rules_accept():
    for play, moment, asked in token_questions():
        boxes = soup(board_at(play, moment, [asked.seat]).picture()).select("input[name=pick]")
        actions = moment.position.state.heroes[asked.seat].actions
        room = +Counter({f"token:{action.kind}": MAX_TOKENS - action.tokens for action in actions})
        assert Counter(box["value"] for box in boxes) == room

        for split in set(combinations(room.elements(), asked.step.amount)):
            left, chain = Counter(split), []
            for move in (box["value"] for box in boxes):
                if left[move]:
                    left[move] -= 1
                    chain.append(move)

            assert tokens_placed(play, moment, asked.seat, chain) == Counter(split)


def test_one_tap_puts_as_many_tokens_on_a_card_as_it_has_room_for():
    for play, moment, asked in token_questions():
        board = board_at(play, moment, [asked.seat])
        chains = [button["value"].split()[1].split("|") for button in soup(board.picture()).select(".wq-all")]
        actions = moment.position.state.heroes[asked.seat].actions

        assert [tokens_placed(play, moment, asked.seat, chain) for chain in chains] == [
            {f"token:{action.kind}": MAX_TOKENS - action.tokens} for action in actions if action.tokens < MAX_TOKENS
        ]
        assert board.unplaced(offers_in(board.decisions[0])) == []


def test_a_briefing_says_the_goal_how_the_quest_is_lost_and_in_how_many_rounds():
    board = board_at(PAIR, moments(PAIR, "ChooseLeader")[0])

    briefing = soup(board.picture()).select_one(".wq-next").text

    assert f"To win {board.game.view.quest.goal}" in briefing
    assert "How it is lost Every hero falls, or time runs out after 9 rounds." in briefing


def test_a_quest_that_no_peril_space_loses_names_no_last_round():
    first, *rest = PAIR.pack.quests
    harmless = msgspec.structs.replace(first, peril=first.peril[:-1])
    pack = msgspec.structs.replace(PAIR.pack, quests=(harmless, *rest))

    quest = RULESET.view(moments(PAIR, "ChooseLeader")[0].position.state, pack, 0).quest

    assert quest.rounds is None
    assert quest.lost_when == "Every hero falls. From round 9 on, the last peril space strikes every round."


def test_gear_on_offer_shows_its_rules_beside_those_of_the_gear_that_it_replaces():
    moment = next(now for now in moments(PAIR, "Equip") if any("swap:" in move for move in now.decisions[0].options))
    seat = moment.decisions[0].seat
    board = board_at(PAIR, moment, [seat])
    hero = board.game.view.heroes[seat]
    named = {card for move in moment.decisions[0].options for card in move.split(":")}

    tray = soup(board.picture()).select_one(".wq-tray").text

    assert all(line in tray for card in (*hero.claimed, *hero.gear) if card.id in named for line in card.text)


def test_somebody_with_two_heroes_answers_for_the_second_on_its_sheet():
    board = board_at(PAIR, moments(PAIR, "Visit")[0])
    page = soup(board.picture())

    sheet = page.find(id=page.select_one(".wq-also")["popovertarget"])

    assert len(sheet.select(".wq-lesson")) == len(page.select(".wq-table .wq-lesson")) == 4
    assert [board.unplaced(offers_in(decision)) for decision in board.decisions] == [[], []]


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

    lessons = soup(board_at(PAIR, moment, [1]).picture()).select(".wq-lesson")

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
