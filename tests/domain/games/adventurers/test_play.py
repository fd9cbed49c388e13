"""Whole games between bots."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from domain.games.adventurers.ruleset import Adventurers
from domain.games.adventurers.state import Doom, Status
from domain.kernel.ai.bot_games import play_out
from domain.kernel.ruleset import Setup
from tests.domain.games.adventurers.table import GAME, PACK, Scenario, adventurer


class Greedy(Adventurers):
    """Its `standard` bot searches whenever it can, up to nine cards, and drops none before a roll."""

    def merits(self, seen):
        if "search" in seen.options and len(seen.known.players[seen.seat].treasures) < 9:
            return {"search": 1}
        return {"keep": 1} if "keep" in seen.options else super().merits(seen)


def endings(levels, games, ruleset=GAME):
    for seed in range(games):
        *_, last = play_out(ruleset, PACK, Setup("temple", len(levels)), levels, seed)
        yield last.position.state


def escapes(states):
    return sum(one.status is Status.ESCAPED and not one.losses for state in states for one in state.players)


def test_standard_beats_random_from_either_seat_and_most_games_are_decided():
    first = Counter(state.winners for state in endings(["standard", "random"], 15))
    second = Counter(state.winners for state in endings(["random", "standard"], 15))
    decided = 30 - first[()] - second[()]

    assert decided > 15
    assert first[0,] + second[1,] >= 0.8 * decided


def test_escapes_and_deaths_are_both_common_and_greed_kills():
    sober, greedy = (escapes(endings(["standard"] * 4, 15, ruleset)) for ruleset in (GAME, Greedy()))

    assert 0.4 * 60 < sober < 0.85 * 60
    assert greedy < sober / 2


@pytest.mark.parametrize("seed", range(6))
def test_a_game_with_one_look_stays_sound_and_so_does_any_sample_of_it(seed):
    rng, seats = Random(seed), 2 + seed % 3
    levels = ["standard", *["random"] * (seats - 1)]
    for now in play_out(GAME, PACK, Setup("temple", seats, {"one_look": True}), levels, seed):
        state, seat = now.position.state, rng.randrange(seats)
        known = GAME.known_to(state, seat)
        sampled = GAME.sample(known, PACK, seat, rng)

        assert (GAME.flaw(state, PACK), GAME.flaw(sampled, PACK)) == (None, None)
        assert GAME.known_to(sampled, seat) == known


@pytest.mark.parametrize(
    ("change", "flaw"),
    [
        ({"emptied": ("rain-drum",)}, "a treasure is missing"),
        ({"roster": ()}, "an adventurer is missing"),
        ({"clues": ("owl", "owl", None, None)}, "a glyph is missing"),
        ({"left_wall": 3}, "past the middle"),
        ({"left_wall": 2}, "where nobody can stand"),
        ({"boulder": 99}, "the boulder or the bridge"),
        ({"open_suns": ("e3",)}, "do not fit the boulder"),
        ({"winners": (2,)}, "not at the table"),
    ],
)
def test_a_state_that_no_game_could_reach_has_a_flaw(change, flaw):
    assert flaw in GAME.flaw(replace(Scenario(adventurer("h4")).state, **change), PACK)


def test_the_annals_count_each_seats_deeds_and_tell_how_they_ended():
    table = Scenario(adventurer("e9", reserve=()), adventurer("j8", ["golden-idol"]), planks=2)
    table.next("bridge-dice", "1 1").play("move:f9", "move:k8")
    counts = {(c.seat, c.measure): c.amount for one in table.events for c in GAME.annals.counts(one, table.state, PACK)}
    summary = GAME.annals.summary(table.state, PACK)

    assert table.dooms() == [[Doom.BRIDGE], []]
    assert counts.items() >= {(0, "planks"): 2, (0, "deaths"): 1, (1, "escapes"): 1, (1, "score"): 5}.items()
    assert summary.outcome == "1 got out in 1 turn"
    assert "lost with the bridge" in dict(summary.sheets[0].facts)["Lost"]
