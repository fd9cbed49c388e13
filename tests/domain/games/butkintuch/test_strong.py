"""What a search must not be tempted into: going round in circles, brawling, and putting things off."""

from random import Random

import pytest

from domain.games import RULESETS
from domain.kernel.ai.levels import ranked_moves
from domain.kernel.ai.rollouts import Futures
from domain.kernel.ai.search import search
from domain.kernel.ai.sight import sight_of
from domain.kernel.ai.strong import strong_move
from domain.kernel.ai.win_chance import Judge
from domain.kernel.ruleset import Setup
from tests.domain.games.butkintuch.table import Scenario
from tests.support.playthrough import Playthrough

RULES = RULESETS["butkintuch"]


def drops_that_lead_back():
    for seed in range(6):
        played = Playthrough(RULES, Setup("tomb", 2), "standard", seed)
        for move in played.moves:
            for drop in [one for one in move.decision.options if one.startswith("drop:")]:
                dropped = played.engine.decide(move.before.position, move.decision, drop)
                card = drop.removeprefix("drop:")
                if move.id == f"equip:{card}" and (take := f"take:item:{card}") in dropped.decisions[0].options:
                    yield played, played.engine.decide(dropped.position, dropped.decisions[0], take), drop


@pytest.fixture
def flattered_drops(monkeypatch):
    simulate = Futures.simulate
    monkeypatch.setattr(Futures, "simulate", lambda self, move, deal: simulate(self, move, deal) + ("drop:" in move))


def test_it_never_drops_what_it_would_pick_up_again_however_good_that_looks(flattered_drops):
    cases = list(drops_that_lead_back())[:4]
    assert cases
    for played, now, drop in cases:
        sight = sight_of(RULES, played.pack, played.setup, now.position, now.decisions[0])

        assert strong_move(sight, Random(1), 40) != drop
        assert drop not in [one.move for one in search(sight, Random(1), 40, shown=3)]


def searched(table):
    return ranked_moves(RULES, RULES.starter_pack(), RULES.known_to(table.state, 0), table.decision)


def test_it_strikes_back_but_does_not_stay_to_trade_blows():
    table = Scenario()

    table.put(0, attackers=(1,))

    assert "attack:1" in searched(table)
    assert "end" not in searched(table)

    table.put(0, health=8)
    assert "attack:1" not in searched(table)


def test_the_last_one_alive_does_not_wait_and_the_dead_have_no_chance():
    table = Scenario()
    assert "end" in searched(table)

    table.put(1, health=0)

    assert "end" not in searched(table)
    living, dead = Judge(RULES, RULES.starter_pack(), Setup("tomb", 2), 0).chances(table.state)
    assert living > dead == 0
