"""What a move says of itself: its odds, its reward, and whether it takes a second touch."""

from tests.domain.games.adventure_land.table import WEAKEST_SUPER, Scenario, player


def facing(strength, red, figures="E3 A", **more):
    return Scenario("princess", figures, "A", players=[red], creatures={"E4": strength}, **more).play("pick:E3")


def test_an_attack_gives_its_odds_first_unless_it_is_certain():
    assert facing(8, player()).label("move:E3:E4").risk == (
        "0% to win with all you have: you need more swords or companions first. It will cost the adventurer."
    )
    assert facing(8, player([2]), "E3+2").label("move:E3:E4").risk == (
        "67% to win with all you have. A lost fight costs the adventurer and 2 companions."
    )
    assert facing(8, player(herbs=[4, 3])).label("move:E3:E4").risk is None


def test_a_fight_that_cannot_be_won_offers_to_give_up_and_warns_of_all_else():
    table = facing(16, player([1], [2], gold=1)).play("move:E3:E4")

    assert table.label("ready").text == "Give up the fight"
    assert table.label("sword:drovers-hanger").risk.startswith("0% to win, whatever you add.")
    table.play("ready")
    assert [move for move in table.decision.options if not table.label(move).risk] == []
    assert table.label("yield").risk == "The fight cannot be won. Giving up costs the adventurer."


def test_keeping_swords_back_is_a_risk_only_at_poor_odds():
    table = facing(8, player([3, 2])).play("move:E3:E4")

    assert table.label("ready").risk.startswith("0% to win, and 100% if you raise more swords.")
    assert table.label("sword:dawn-edge").detail == "50% to win · 100% with more swords"
    assert table.play("sword:dawn-edge").label("ready").risk is None


def test_the_odds_name_what_must_be_spent_after_the_roll():
    table = facing(8, player([2], [2])).play("move:E3:E4")

    assert table.label("sword:watchmans-steel").detail == "67% to win if you then spend your herb"


def test_a_reroll_can_keep_a_fight_open():
    table = facing(8, player([2], gold=1), luck={"dice": "1"}).play("move:E3:E4", "sword:watchmans-steel")

    assert table.label("reroll:1").risk is None
    assert table.label("yield").risk == "The fight may still be won. Giving up costs the adventurer."


def test_adding_nothing_is_no_risk_while_another_in_the_troop_can_add():
    herbs = [player(herbs=[2]), player(herbs=[3])]
    table = Scenario("uprising", "E3", "E3", players=herbs, creatures={"E4": WEAKEST_SUPER.id}).move("E3", "E4")

    assert (table.label("yield").text, table.label("yield").risk) == ("Add nothing", None)
    assert table.play("yield").label("yield").risk.endswith("Giving up costs the whole troop.")


def test_a_city_field_says_what_it_does_for_the_key():
    table = Scenario("princess", "3", "A", tiles="F3").play("pick:3")

    assert [table.label(f"move:3:{field}").detail for field in ("F3", "G3")] == [
        "Earns the green key",
        "1 of 2 for the green key",
    ]


def test_carrying_gold_ashore_warns_of_drowning_ones_own():
    table = Scenario("king", "C8$1 B7", "A", creatures={"E4": 8}).play("pick:C8")

    assert table.label("move:C8:C9").risk.endswith("will drown yours on B7.")
    assert table.label("move:C8:D8").risk is None


def test_a_pass_that_loses_the_game_says_so():
    table = Scenario("king", "A", "B", creatures={"E4": 8}, idle=2)

    assert table.label("pass").risk == "Nobody else has moved in this round, so this ends the game, and you lose."


def test_a_first_pick_leads_on_and_a_change_of_mind_does_not():
    table = Scenario("princess", "A B", "A")

    assert table.label("pick:A").leads_on
    assert not table.play("pick:A").label("pick:B").leads_on
