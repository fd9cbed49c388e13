"""What holds all through seeded games with the starter pack."""

from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

from domain.games.butkintuch.events.rooms import DoorwayChosen, TileSetAside
from domain.games.butkintuch.events.trades import TradeAgreed
from domain.games.butkintuch.layout import cell_name, initials
from domain.games.butkintuch.rules.rooms import CaveIn, LayTile
from domain.kernel.ai.bot_games import play_out
from domain.kernel.ai.levels import bot_move
from domain.kernel.errors import IllegalSetup
from domain.kernel.ruleset import Setup
from tests.domain.games.butkintuch.table import ANN, BO, RULES, Scenario

PACK = RULES.starter_pack()
COMPASS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
OPPOSITE = dict(zip("nesw", "swne", strict=True))
LIES = {
    "dead end": ["n", "e", "s", "w"],
    "straight": ["ns", "ew"],
    "corner": ["ne", "es", "sw", "nw"],
    "junction": ["nes", "esw", "nsw", "new"],
    "crossing": ["nesw"],
}


@cache
def game(seed, *levels):
    return list(play_out(RULES, PACK, Setup("tomb", len(levels)), levels, seed))


def has_a_way(view, space, hallways):
    """A flood over the floor as a player sees it, which takes each unexplored space for a crossing."""
    sides, ends = {}, []
    for one in view.floors[int(space[0]) - 1].spaces:
        sides[one.column, one.row] = (
            hallways if one.name == space else "nesw" if one.kind == "unexplored" else one.hallways
        )
        ends += [(one.column, one.row)] * (one.kind in ("start", "stairs up", "stairs down", "chamber"))
    wet, before = {ends[0]}, set()
    while wet != before:
        before = set(wet)
        for (x, y), (side, (dx, dy)) in product(before, COMPASS.items()):
            if side in sides[x, y] and OPPOSITE[side] in sides.get((x + dx, y + dy), ""):
                wet.add((x + dx, y + dy))
    return ends[1] in wet


def test_the_offered_placements_are_exactly_those_that_do_not_cut_off_the_stairs():
    offered = barred = 0
    for seed, levels in product(range(12), [("random", "random"), ("random", "standard", "random")]):
        for now in game(seed, *levels):
            step = now.decisions[0].step if now.decisions else None
            if isinstance(step, LayTile | CaveIn):
                view, moves = RULES.view(now.position.state, PACK, None), now.decisions[0].options
                if tile := view.tile_in_hand:
                    fitting = [lie for lie in LIES[tile.shape] if tile.entered_from[0] in lie]
                    assert set(moves) == {f"lay:{lie}" for lie in fitting if has_a_way(view, tile.space, lie)}
                    offered, barred = offered + len(moves), barred + len(fitting) - len(moves)
                else:
                    assert all(has_a_way(view, move.removeprefix("cave:"), "") for move in moves)
    assert offered > 500
    assert barred > 20


def test_no_tile_that_was_laid_unasked_cuts_off_the_stairs_either():
    for seed in range(12):
        for now in game(seed, "random", "random"):
            if any(type(event).__name__ in ("TileLaid", "CavedIn") for event in now.events):
                view = RULES.view(now.position.state, PACK, None)
                assert view.stairs_open or all(has_a_way(view, floor, "") for floor in "123")


def test_a_tile_is_set_aside_only_where_every_lie_would_cut_off_the_stairs():
    checked = 0
    for seed in range(12):
        for before, now in pairwise(game(seed, "random", "random")):
            for tile in (event.tile for event in now.events if isinstance(event, TileSetAside)):
                (door,) = (event for event in now.events if isinstance(event, DoorwayChosen))
                view = RULES.view(before.position.state, PACK, None)
                fitting = [lie for lie in LIES[PACK.tile[tile].shape] if initials(door.entered) in lie]
                assert not any(has_a_way(view, cell_name(door.cell), lie) for lie in fitting)
                checked += 1
    assert checked > 5


def test_a_sample_is_sound_and_looks_the_same_to_its_seat():
    rng = Random(1)
    for now in game(0, "random", "standard", "random") + game(1, "random", "standard", "random"):
        seat = rng.randrange(3)
        known = RULES.known_to(now.position.state, seat)
        whole = RULES.sample(known, PACK, seat, rng)
        assert RULES.flaw(whole, PACK) is None
        assert RULES.known_to(whole, seat) == known
        figures = RULES.outlook(whole, PACK, seat)
        assert len(figures) == 22
        assert all(-1 <= figure <= 1 for figure in figures)


def test_the_standard_bot_beats_the_random_one_and_most_games_are_decided():
    winners = [RULES.result(game(seed, "standard", "random")[-1].position.state).winners for seed in range(30)]

    assert winners.count(()) < 15
    assert winners.count((0,)) >= 4 * winners.count((1,))


def test_standard_bots_trade_and_mostly_find_a_winner():
    games = [game(seed, *["standard"] * 3) for seed in range(10)]

    assert sum(bool(RULES.result(one[-1].position.state).winners) for one in games) > 5
    assert any(isinstance(event, TradeAgreed) for one in games for now in one for event in now.events)


def standard(table):
    return bot_move("standard", RULES, table.pack, table.state, table.decision, Random(0))


def test_the_bot_swaps_a_spare_weapon_for_the_cure_that_it_needs():
    table = Scenario().put(ANN, sanity=2, equipped=["bow", "ring"], hand=["knife"]).put(BO, hand=["tea"])

    for _ in range(4):
        table.play(standard(table))

    assert (table[ANN].hand, table[BO].hand) == (("tea",), ("knife",))


def test_the_bot_takes_a_gift_but_no_curse_and_gives_nothing_for_nothing():
    def answer(*moves):
        return standard(
            Scenario().put(ANN, hand=["knife"], equipped=["leech"]).put(BO, hand=["tea"]).play("trade:1", *moves)
        )

    assert [answer(offer) for offer in ("give:knife", "give:leech", "swap:leech", "ask")] == ["accept", *["refuse"] * 3]


def test_the_bot_hunts_the_carrier_and_runs_home_with_the_treasure():
    table = Scenario().put(ANN, at="2B1", equipped=["knife"]).put(BO, at="1D1", health=3, treasure=True)

    while table.result is None:
        table.play(standard(table))

    assert (table.result.winners, table.state.round) == ((ANN,), 2)


def test_the_bot_passes_a_curse_on_only_when_that_costs_it_no_step():
    table = Scenario(roll=1).put(ANN, equipped=["leech"])
    assert standard(table) == "go:1B1"

    assert standard(table.put(BO, at="1B1").play("go:1B1")) == "force:leech:1"


def test_seats_name_their_archaeologists_or_get_those_who_are_free():
    step = RULES.begin(Setup("tomb", 3, {"archaeologists": [None, "dr-okonkwo", ""]}), PACK)

    assert step.archaeologists == ("prof-lindqvist", "dr-okonkwo", "ms-haddad")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"speed": 1}, "The one option"),
        ({"archaeologists": "ms-haddad"}, "one for each of the 2 seats"),
        ({"archaeologists": [{}, None]}, "no such archaeologist"),
        ({"archaeologists": ["ms-haddad"] * 2}, "the same archaeologist"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, message):
    with pytest.raises(IllegalSetup, match=message):
        RULES.begin(Setup("tomb", 2, options), PACK)
