"""The new-game form."""

import pytest

from domain.games import RULESETS
from service.play.game_view import show_game
from service.play.moves import Answer, make_move
from service.play.table import open_unchecked
from tests.support.api import ME, body

QUEST = "warhammer-quest"
PACK = RULESETS[QUEST].starter_pack()
HEROES = [hero.id for hero in PACK.heroes]


@pytest.fixture
def stored(app):
    """`stored(reader)` gives the game on the reader's page, and its state."""

    def load(reader):
        with app.app_context():
            table = open_unchecked(reader.game["id"])
            main = table.branch("main")
            return table.game, table.replay.state(main, main.head)

    return load


def test_the_form_chooses_the_heroes_the_bots_and_the_house_rules(host, stored):
    picks = {"role_0": HEROES[3], "role_1": HEROES[0], "anybody_acts": "1", "keep_choices": "1"}
    host.open(f"/games/new?ruleset={QUEST}")
    for name in ("anybody_acts", "keep_choices"):
        host.page.find(attrs={"name": name})["checked"] = ""

    game, state = stored(host.press("Start the game", seat_1="bot:random", seat_2="nobody", title="Tuesdays", **picks))

    assert [hero.card for hero in state.heroes] == [HEROES[3], HEROES[0]]
    assert (game.title, game.anybody_acts) == ("Tuesdays", True)
    assert (game.seats[1].level, game.seats[1].people_keep_choices) == ("random", True)


def test_a_friend_can_be_left_to_choose_their_own_hero(host, other):
    host.start("me", "open", ruleset=QUEST, role_1="choose")

    other.open(host.page.select_one("#invites input")["value"]).press("Take the seat")

    assert other.texts("#prompt .moves strong") == [f"Play {hero.name}" for hero in PACK.heroes[1:]]


def test_a_logbook_is_offered_no_bots_and_no_dice(host, stored):
    host.open(f"/games/new?ruleset={QUEST}").follow("Logbook")

    assert not host.page.select('[value^="bot:"], [name=dice], [name=seed]')
    game, _ = stored(host.press("Start the game"))
    assert (game.variant, {seat.kind for seat in game.seats}) == ("logbook", {"player"})


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(host):
    host.open(f"/games/new?ruleset={QUEST}").press("Start the game", 422, role_1=HEROES[0], title="<b>Ours</b>")

    assert f"Only one seat can play {PACK.heroes[0].name}" in host.text()
    assert host.page.find(id="field-title")["value"] == "<b>Ours</b>"
    assert host.page.select_one("[name=role-1] [selected]")["value"] == HEROES[0]


@pytest.mark.parametrize("query", ["ruleset=chess", "variant=chess", "pack=chess", "at=x"])
def test_an_address_that_names_nothing_is_refused(host, query):
    assert host.open(f"/games/new?{query}", 422).text()


def test_a_campaign_starts_at_any_quest(host, stored):
    host.open(f"/games/new?ruleset={QUEST}")

    assert "whole number" in host.press("Start the game", 422, **{"option-start.quest": "third"}).text()
    assert stored(host.press("Start the game", **{"option-start.quest": "3"}))[1].quest_number == 3


def test_a_friend_joins_the_party_of_an_earlier_campaign_and_a_player_swaps_hero(app, host, stored):
    earlier, _ = stored(host.start("me", "me", ruleset=QUEST, seed="1"))
    with app.app_context():
        shown = show_game(earlier.id, earlier.host)
        while not shown.caption.startswith("Quest 2"):
            asked = shown.decisions[0]
            shown = make_move(earlier.id, earlier.host, Answer(asked.id, asked.moves[-1].id))
    _, before = stored(host)

    host.open(f"/games/new?ruleset={QUEST}").press("Use these", after=earlier.id)
    assert [tag["value"] for tag in host.page.select("[name^=role-] [selected]")][:2] == HEROES[:2]
    game, after = stored(host.press("Start the game", role_1=HEROES[3], seat_2="open", role_2=HEROES[2]))

    assert (after.quest_number, [hero.card for hero in after.heroes]) == (2, [HEROES[0], HEROES[3], HEROES[2]])
    assert [hero.capacity for hero in after.heroes] == [*(hero.capacity for hero in before.heroes), 1]
    assert [action.card for action in after.heroes[0].actions] == [action.card for action in before.heroes[0].actions]
    assert game.seats[2].kind == "open"


def test_nobody_takes_the_party_of_a_game_that_they_may_not_see(host, other):
    game = host.start("me", "me", ruleset=QUEST).game

    other.start("me", "me").open(f"/games/new?ruleset={QUEST}&after={game['id']}", 404)


def test_the_api_gives_the_options_that_take_up_a_party(guest):
    start = {"quest": 4, "party": [{"advanced": ["rest"], "capacity": 2}, {}]}
    earlier = guest.start(ME, ME, ruleset=QUEST, options={"heroes": HEROES[:2], "leader": 0, "start": start})

    options = body(guest.get(f"/games/{earlier['id']}/sequel"))["options"]

    view = guest.start(ME, ME, ruleset=QUEST, options=options)["view"]
    assert (view["quest_number"], [hero["gear_capacity"] for hero in view["heroes"]]) == (4, [2, 1])
    assert [action["kind"] for action in view["heroes"][0]["actions"] if action["advanced"]] == ["rest"]
    assert "no party" in body(guest.get(f"/games/{guest.start()['id']}/sequel"), 422)["message"]
