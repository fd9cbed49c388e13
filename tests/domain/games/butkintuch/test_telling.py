"""The tomb's beats, aims, questions and risks, word for word."""

from itertools import pairwise

import pytest

from domain.games.butkintuch.events.base import Fortune
from domain.kernel.telling.beats import Weight
from domain.kernel.telling.moves import Listener
from tests.domain.games.butkintuch.table import ANN, BO, CY, RULES, Scenario


def listener(table, seat):
    return Listener(RULES, ["Holder"] * len(table.state.archaeologists), seat, seat)


def beats(table, move):
    """Plays it, and gives the beats of each seat and of a watcher."""
    state, mover, known = table.state, table.asked, len(table.events)
    label = table.decision.label(RULES.known_to(state, mover), table.pack, move)
    events, heard = table.play(move).events[known:], {}
    for seat in (*range(len(state.archaeologists)), None):
        words = label.text if seat == mover else label.public or label.text
        seen, _ = listener(table, seat).see(table.pack, state, events, mover, words)
        heard[seat] = listener(table, seat).beats(seen)
    return heard


def first(table, move):
    return {seat: told[0].text for seat, told in beats(table, move).items() if told}


def label(table, move):
    return table.decision.label(table.state, table.pack, move)


def aim(table, seat):
    one = listener(table, seat)
    found = RULES.teller.aim(one.known(table.state), table.pack, one.voice(table.pack))
    return found.text, found.time_left


def traders():
    return Scenario(seats=3).put(ANN, hand=["knife"]).put(BO, hand=["tea"]).play("trade:1")


class TestTrades:
    @pytest.mark.parametrize(
        ("moves", "to_ann", "to_cy"),
        [
            (["swap:knife"], "Bo refuses your offer of Knife.", "Bo refuses Ann’s swap."),
            (["give:knife"], "Bo refuses your gift of Knife.", "Bo refuses Ann’s gift."),
            (["ask"], "Bo refuses to give you a card.", "Bo refuses to give Ann a card."),
            (["swap:knife", "return:tea"], "You refuse Bo’s offer of Tea.", "Ann refuses Bo’s swap."),
            (["ask", "return:tea"], "You refuse Bo’s gift of Tea.", "Ann refuses Bo’s gift."),
        ],
    )
    def test_every_refusal_is_news_to_the_traders_and_names_no_card_to_others(self, moves, to_ann, to_cy):
        heard = beats(traders().play(*moves), "refuse")
        (own,), (other,) = heard[ANN], heard[CY]

        assert own.text.removesuffix(" No cards change hands.") == to_ann
        assert other.text.removesuffix(" No cards change hands.") == to_cy
        assert (own.weight, set(own.touches), other.weight) == (Weight.NOTABLE, {ANN, BO}, Weight.ROUTINE)

    def test_each_step_of_a_swap_shows_its_cards_to_the_two_traders_alone(self):
        table = traders()
        steps = [beats(table, move) for move in ("swap:knife", "return:tea", "accept")]

        assert [heard[ANN][0].text for heard in steps] == [
            "You offer Bo Knife in a swap.",
            "Bo offers you Tea (a remedy: +3 sanity) in return.",
            "You swap Knife for Tea with Bo.",
        ]
        assert steps[-1][BO][0].text == "You swap Tea for Knife with Ann."
        assert steps[-1][CY][0].text == "Ann and Bo swap cards."
        outsiders = repr([(heard[CY], heard[None]) for heard in steps]).lower()
        assert ("knife" in outsiders, "tea" in outsiders) == (False, False)

    def test_a_curse_that_is_given_away_is_seen_by_all(self):
        table = Scenario(seats=3).put(ANN, equipped=["leech"]).play("trade:1", "give:leech")

        assert first(table, "accept")[CY] == "Bo accepts Leech from Ann. A curse now clings to Bo."

    def test_a_curse_that_is_forced_says_what_it_does(self):
        table = Scenario().put(ANN, equipped=["weight"])

        assert first(table, "force:weight:1")[BO] == "Ann forces the cursed Weight on you: −1 movement."


def test_a_move_that_leaves_no_event_is_told_too():
    at_treasure = Scenario().put(ANN, at="3C1").play("go:3D1")

    assert first(traders(), "cancel")[ANN] == "You make no offer."
    assert first(Scenario(), "end")[ANN] == "You end the turn."
    assert first(at_treasure, "leave")[BO] == "Ann leaves the treasure lying."


class TestRooms:
    def entering(self, symbol, card, **changes):
        table = Scenario("S...G").put(ANN, **changes).script("tiles", f"crossing-{symbol}")
        return table.script(f"{symbol}s", card)

    def test_a_find_is_named_to_its_finder_alone(self):
        heard = beats(self.entering("item", "knife"), "explore:1B1:w")

        assert heard[ANN][0].text == "You explore and find Knife (a weapon: 3 damage)."
        assert heard[BO][0].text == "Ann explores and finds an item."
        assert "knife" not in repr(heard[BO]).lower()

    @pytest.mark.parametrize(
        ("roll", "health", "upshot", "weight"),
        [
            (4, 15, "roll 4 (4 needed) and escape unhurt", Weight.NOTABLE),
            (2, 15, "roll 2 (4 needed) and lose 5 health", Weight.NOTABLE),
            (2, 3, "roll 2 (4 needed), lose 3 health and die", Weight.DECISIVE),
        ],
    )
    def test_a_hazard_is_one_beat_with_its_roll_and_its_cost(self, roll, health, upshot, weight):
        table = self.entering("hazard", "pit", health=health).script("hazard-die", roll)
        (beat,) = beats(table, "explore:1B1:w")[ANN]

        assert (beat.text, beat.weight) == (f"You explore, run into Pit, {upshot}.", weight)
        assert [motion.faces for motion in beat.motions if motion.kind == "dice"] == [(str(roll),)]

    def test_with_real_dice_each_draw_and_roll_is_told_as_it_comes(self):
        table = self.entering("hazard", "pit").script("hazard-die", 2)
        state, known, ann = table.state, len(table.events), listener(table, ANN)
        events = table.play("explore:1B1:w").events[known:]
        cuts = [0, *(n for n, event in enumerate(events) if isinstance(event, Fortune))]
        texts = []
        for start, end in pairwise(cuts):
            seen, state = ann.see(table.pack, state, events[start:end], ANN, "")
            texts += [beat.text for beat in ann.beats(seen)]

        assert texts == [
            "You head into an unexplored space.",
            "You lay crossing hazard and step in.",
            "You explore, run into Pit and must roll 4 or more to escape.",
            "You roll 2 against Pit (4 needed) and lose 5 health.",
        ]

    def test_a_walk_down_the_stairs_passes_both_of_their_ends(self):
        (beat,) = beats(Scenario().put(ANN, at="1E1"), "go:2B1")[ANN]

        assert beat.text == "You walk 2 steps, down to floor 2."
        assert beat.motions[0].path == ("cell:1E1", "cell:1F1", "cell:2A1", "cell:2B1")

    def test_exploring_takes_a_second_touch_only_where_it_may_well_kill(self):
        hale, frail = (label(Scenario("S...G").put(ANN, health=health), "explore:1B1:w") for health in (15, 2))

        assert (hale.risk, hale.detail) == (None, "49% hazard · ends your turn")
        assert frail.risk == "With 2 health, the chance that a hazard there kills you is 18%."

    def test_a_turn_of_the_tile_says_where_it_leads(self):
        table = Scenario("... S.. ..G").explore("1B2:w", "corner-item")

        assert [label(table, move).detail for move in ("lay:sw", "lay:nw")] == [
            "Towards the stairs",
            "Away from the stairs",
        ]
        assert table.view(ANN).tile_in_hand.onward == "sw"


class TestTheRace:
    def test_a_hit_says_what_is_left(self):
        assert first(Scenario().put(ANN, equipped=["knife"]), "attack:1")[BO] == (
            "Ann hits you for 3 with Knife: 12 health left."
        )

    def test_a_rivals_healing_is_news_and_says_the_new_health(self):
        table = Scenario().put(ANN, hand=["salve"], health=6)
        healed = 6 + table.pack.item["salve"].health

        (beat,) = beats(table, "use:salve:0")[BO]

        assert (beat.text.partition(": ")[2], beat.weight) == (f"{healed} health now.", Weight.NOTABLE)

    def test_the_carriers_death_is_one_decisive_beat_with_its_cause(self):
        table = Scenario().put(ANN, at="1C1").put(BO, at="1C1", health=1, treasure=True)
        assert table.decision.step.prompt(table.state, table.pack) == "Bo has the treasure, and is in reach. Attack?"

        (beat,) = beats(table, "attack:1")[BO]

        assert (beat.text, beat.weight) == ("Ann hits you for 1. You die. The treasure falls.", Weight.DECISIVE)

    def test_the_last_walk_is_the_ending(self):
        (beat,) = beats(Scenario().put(ANN, at="1C1", treasure=True), "go:1A1")[BO]

        assert (beat.text, beat.touches) == ("Ann carries the treasure out of the tomb, and wins.", (ANN, BO))
        assert beat.motions[0].path[-1] == "cell:1A1"

    def test_the_aim_follows_the_treasure(self):
        table = Scenario(seats=3).put(ANN, at="1D1", treasure=True).put(CY, sanity=0)

        assert aim(table, ANN) == ("You have the treasure! Carry it alive to the start, on floor 1.", "3 steps to go")
        assert aim(table, BO) == ("Ann is 3 steps from escape. Kill them, and carry the treasure out yourself.", "")
        assert aim(table, CY)[0].startswith("You are insane")

    def test_a_remedy_that_would_drive_you_insane_takes_a_second_touch(self):
        table = Scenario().put(ANN, hand=["brandy"], health=5, sanity=2)

        assert label(table, "use:brandy:0").risk.startswith("It is certain to drive you insane")
        assert first(table, "use:brandy:0")[ANN] == "You use Brandy, lose 2 sanity and go insane."
