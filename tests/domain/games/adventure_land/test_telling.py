"""What Adventure Land tells a seat, word for word."""

import pytest

from domain.kernel.telling.beats import Weight
from domain.kernel.telling.moves import Listener, sentences
from tests.domain.games.adventure_land.table import ALL_KEYS, BLUE, PACK, RED, RULESET, WEAKEST_SUPER, Scenario, player

TELLER = RULESET.teller


def listener(table, seat):
    return Listener(RULESET, ["Somebody"] * table.state.seats, seat, seat)


def beats(table, *moves, seat=RED):
    """Those of the last of these moves."""
    table.play(*moves[:-1])
    before, mover, hearer = table.state, table.decision.seat, listener(table, seat)
    seen, _ = hearer.see(PACK, before, table.play(moves[-1]).now.events, mover, "")
    return hearer.beats(seen)


def words(table, *moves, seat=RED):
    return [beat.text for beat in beats(table, *moves, seat=seat)]


def asked(method, table, *more, seat=RED):
    hearer = listener(table, seat)
    return method(hearer.known(table.state), PACK, hearer.voice(PACK), *more)


@pytest.mark.parametrize(
    ("seat", "text", "weight"),
    [
        (RED, "You move to C1 and find a sword: Dawn Edge (+3).", Weight.NOTABLE),
        (BLUE, "Red moves to C1 and finds a sword.", Weight.ROUTINE),
    ],
)
def test_a_find_is_named_to_its_finder_alone(seat, text, weight):
    (beat,) = beats(Scenario("princess", "C A", "B", tiles="C1"), "pick:C", "move:C:C1", seat=seat)

    assert (beat.text, beat.weight) == (text, weight)
    assert beat.motions[0].path == ("place:C", "place:C1")


def test_a_key_says_how_it_was_earned():
    assert words(Scenario("princess", "C A", "B", tiles="C3"), "pick:C", "move:C:C3") == [
        "You move to C3 and gain a companion: strength 2.",
        "You have enough people in Barleywick to earn the yellow key: 1 of 5 keys.",
    ]


def test_a_rivals_fifth_key_is_decisive():
    red = player(gold=3, keys=tuple(key for key in ALL_KEYS if key != "gray"))

    (beat,) = beats(Scenario("princess", "C A", "B", players=[red]), "buy:gray", seat=BLUE)

    assert beat.text.startswith("Red buys the gray key for 3 gold: 5 of 5 keys.")
    assert beat.text.endswith("more points will find the giant.")
    assert beat.weight is Weight.DECISIVE


def test_each_step_of_a_fight_says_how_it_stands():
    red = player([2, 0], [2], gold=1)
    table = Scenario("princess", "E3+1 A", "A", players=[red], creatures={"E4": 8}, luck={"dice": "1 2"})

    assert words(table, "pick:E3", "move:E3:E4") == [
        "You attack the Marsh Wisp on E4, with strength 2 against 8 so far."
    ]
    assert words(table, "sword:watchmans-steel") == ["You raise Watchman's Steel (+2): 4 and 1 die to roll, against 8."]
    assert words(table, "ready") == ["You roll 1: 5 against 8, still 3 short."]
    assert words(table, "reroll:1") == ["You pay 1 gold, and the 1 is rerolled to a 2: 6 against 8, still 2 short."]
    assert words(table, "herb:hedge-sorrel") == [
        "You use Hedge Sorrel (+2): 8 against 8. You defeat the Marsh Wisp for 4 points."
    ]


def test_a_lost_fight_is_decisive_and_says_what_it_cost():
    table = Scenario("princess", "E3+2 A", "A", players=[player([0], [2])], creatures={"E4": 16}).move("E3", "E4")

    assert words(table, "ready") == ["You add nothing: it stays 3 against 16."]
    (fall,) = beats(table, "yield")
    assert fall.text == (
        "3 against 16 is not enough. Your adventurer with 2 companions falls to the Murk Wyrm. You have 1 left."
    )
    assert (fall.weight, fall.touches) == (Weight.DECISIVE, (RED,))


def test_the_sprite_drowns_somebody_in_another_players_turn():
    table = Scenario("princess", "B7 A", "A")
    table.engine.luck.streams["terrain"] += ["C8", "A1"]

    assert words(table, "pass") == [
        "You pass.",
        "New on the map: gold on C8.",
        "The water sprite swims to C8, after the new gold.",
        "The water sprite swims by B7 and drowns your adventurer. You have 1 left.",
        "New on the map: a herb on A1.",
    ]


def test_the_giants_fall_ends_the_game_with_its_cause_and_the_scores():
    red = player(defeated=[16, 14], keys=ALL_KEYS, has_looked=True)
    table = Scenario("princess", "F1+14", "A", players=[red], hideout="F7")
    assert asked(TELLER.aim, table).text == "Beat the giant (strength 30) on F7 to win."
    assert "F7" not in repr(asked(TELLER.aim, table, seat=BLUE)) + asked(TELLER.standing, table, seat=BLUE)

    last = beats(table, "pick:F1", "challenge:F1:F7", seat=BLUE)[-1]

    assert last.text == "Red defeats the giant, 30 against 30, rescues the princess and wins."
    ending = asked(TELLER.ending, table, (RED,))
    assert ending.columns == ("For keys", "Creatures", "Gold", "Points")
    assert [score.cells for score in ending.scores] == [("20", "15", "0", "35"), ("0", "0", "0", "0")]


def test_the_last_creature_turns_the_kings_adventure_into_a_race():
    table = Scenario("king", "E3+7", "A", creatures={"E4": 8}, king="E4")

    assert words(table, "pick:E3", "move:E3:E4")[1:] == [
        "8 against 8 is enough. You defeat the Marsh Wisp for 4 points, and free the king for 5 more.",
        "The last creature has fallen, and the king is free for good. Now race for the capital.",
    ]


def test_the_kings_majorities_share_a_column():
    table = Scenario("king", "K10+1 A", "J10", players=[player(defeated=[8], rescues=1)], idle=2).play("pass")

    ending = asked(TELLER.ending, table, (RED,), seat=BLUE)

    assert ending.reason == "The king is free and nobody moves any more. Red wins with 40 points to your 7."
    assert dict(zip(ending.columns, ending.scores[0].cells, strict=True)) == {
        "Creatures": "4",
        "King": "5",
        "K10": "10",
        "Majorities": "21",
        "Points": "40",
    }


@pytest.mark.parametrize(
    ("adventure", "creature", "text", "time_left"),
    [
        ("princess", 8, "Get keys (0/5) and points (0/14) to find the giant. Beat him to win.", "Deck: 24 rounds"),
        ("uprising", WEAKEST_SUPER.id, "Together, defeat 1 more creature in time, or all lose.", "24 rounds left"),
        ("king", 8, "Slay creatures for points. Most wins: you 0, Blue 0.", "1 to slay"),
    ],
)
def test_the_aim_says_how_to_win_and_how_long_there_is(adventure, creature, text, time_left):
    aim = asked(TELLER.aim, Scenario(adventure, "A", "B", creatures={"E4": creature}))

    assert (sentences(aim.text), aim.time_left) == (text, time_left)
