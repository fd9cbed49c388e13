"""Each order on the starter map."""

import pytest

from tests.domain.games.adventure_land.table import ALL_KEYS, BLUE, RED, WEAKEST_SUPER, Scenario, player
from tests.support.planning import CALLED, followed, offered

ALWAYS = ["careful", "best", "pass"]


def seer(**more):
    return player(defeated=[16, 12], keys=ALL_KEYS, has_looked=True, **more)


def test_an_order_is_offered_for_what_is_one_move_away_whoever_is_to_move():
    table = Scenario("princess", "A3", "A2", tiles="B3 C3 C2")

    assert offered(table, RED) == ["herb", "companion", "key", *ALWAYS]
    assert offered(table, BLUE) == ["sword", *ALWAYS]


@pytest.mark.parametrize("adventure", ["princess", "powerful-giant", "uprising", "king"])
def test_ten_orders_at_most_are_offered(adventure):
    lairs = {"H8": WEAKEST_SUPER.id if adventure == "uprising" else 8}
    table = Scenario(adventure, "A3 H5+12", "A9", players=[player(gold=4)], tiles="B3 C3 A4 H3", creatures=lairs)

    assert len(offered(table)) == (10 if adventure != "king" else 9)


@pytest.mark.parametrize(("order", "field"), [("sword", "A4"), ("herb", "B3"), ("companion", "C3"), ("gold", "H3")])
def test_an_order_takes_its_tile_and_the_bot_finishes_the_turn(order, field):
    table = Scenario("princess", "A3 K1", "A", tiles="A4 B3 C3 H3")

    assert followed(table, order)[:2] == ["pick:A3", f"move:A3:{field}"]
    assert table.state.active == BLUE


def test_an_order_whose_tile_has_gone_calls_the_player():
    assert followed(Scenario("princess", "A3", "A", tiles="B3"), "sword") == [CALLED]


def test_a_sure_fight_is_won_even_with_the_worst_dice():
    # 4 figures, a sword of 3, a die of 1 and a herb of 2 make 10.
    table = Scenario("princess", "E1+3 A", "B", players=[player([3], [2])], creatures={"E4": 10})

    followed(table, "sure-fight")

    assert table.told("FightWon")


@pytest.mark.parametrize(("order", "fights"), [("sure-fight", False), ("careful", False), ("fight", True)])
def test_only_an_order_that_says_so_starts_a_fight_that_may_be_lost(order, fights):
    table = Scenario("princess", "E1+3 A", "B", players=[player([3])], creatures={"E4": 10})

    followed(table, order)

    assert bool(table.told("FightBegan")) == fights


def test_no_fight_is_offered_that_cannot_be_won():
    assert offered(Scenario("princess", "E1", "A", creatures={"E4": 10})) == ALWAYS


def test_the_careful_bot_keeps_off_the_river_and_off_fog_whose_card_is_to_come():
    table = Scenario("princess", "A7", "A", tiles="B7")

    assert "move:A7:B7" in followed(Scenario("princess", "A7", "A", tiles="B7"), "best")
    assert not {f"move:A7:{field}" for field in ("B7", "D7", "E7", "H7", "I7")} & set(followed(table, "careful"))


def test_gold_is_not_carried_ashore_where_the_sprite_would_drown_ones_own():
    table = Scenario("king", "B8$1 A7", "A", tiles="B9", creatures={"K5": 8})

    assert "herb" not in offered(table)


def test_a_key_is_earned_or_bought():
    walking = Scenario("princess", "A3", "A")
    buying = Scenario("princess", "K1", "A", players=[player(gold=3, keys=("gray",))])

    followed(walking, "key")

    assert walking.red.keys
    assert followed(buying, "key")[0].startswith("buy:")


def test_the_giant_is_offered_to_who_knows_his_field_and_no_careful_order_goes_there():
    def ready():
        return Scenario("princess", "F1+20", "F2", players=[seer()], hideout="F7")

    table = ready()

    assert "giant" in offered(table, RED)
    assert "giant" not in offered(table, BLUE)
    assert "challenge:F1:F7" not in followed(ready(), "careful")
    assert followed(table, "giant") == ["pick:F1", "challenge:F1:F7"]
    assert table.winners == (RED,)


def test_an_adventurer_joins_a_friend_in_the_uprising_and_enters_the_capital_for_the_king():
    assert followed(Scenario("uprising", "A3", "E3"), "troop")[:2] == ["pick:A3", "move:A3:E3"]
    assert followed(Scenario("king", "A6", "A"), "capital")[:2] == ["pick:A6", "move:A6:K6"]


def test_a_pass_that_would_lose_the_game_calls_the_player():
    assert followed(Scenario("king", "A3", "A", creatures={"K5": 8}), "pass") == ["pass"]
    assert followed(Scenario("king", "A3", "A", creatures={"K5": 8}, idle=2), "pass") == [CALLED]


def test_a_turn_that_the_player_has_begun_is_theirs_to_finish():
    assert followed(Scenario("princess", "A3", "A").play("pick:A3"), "best") == []
    assert followed(Scenario("princess", "A3", "A").move("A3", "B3"), "best") == []


@pytest.mark.parametrize(("standing", "own_too"), [("fights:forced", False), ("fights:all", True)])
def test_a_standing_order_plays_fights(standing, own_too):
    risen = Scenario("princess", "E4+3 A", "B", players=[player([3])], cards="E4 A1 A2")
    chosen = Scenario("princess", "E1+3 A", "B", players=[player([3])], creatures={"E4": 8}).move("E1", "E4")

    followed(risen, standing=(standing,))

    assert risen.state.fight.won is not None
    assert bool(followed(chosen, standing=(standing,))) == own_too


@pytest.mark.parametrize("plan", [{"standing": ("march:bot",)}, {"order": "pass"}])
def test_a_creature_marches_by_order_only_where_nobody_stands(plan):
    table = Scenario("uprising", "K7+20 I9+20", "A", creatures={"I7": WEAKEST_SUPER.id}, cards="I7")

    assert followed(table, **plan)[0] == "march:I10"
