"""Which moves stand for a whole game."""

from datetime import UTC, datetime
from random import Random

import pytest

from domain.kernel.telling.beats import Beat, Feat, Weight
from service.story.highlights import MOST_HIGHLIGHTS, highlights
from service.story.told_line import Step

STEP, FALL = Beat("Fowler walks."), Beat("Fowler falls.", Weight.DECISIVE)
FIND = Beat("Fowler finds an axe.", Weight.NOTABLE, feat=Feat(0, "found an axe"))


def line(*beats):
    time = datetime(2026, 1, 1, tzinfo=UTC)
    return [Step(at, f"{at}-{at + 1}", 0, "", "", (), time, False, (STEP, beat)) for at, beat in enumerate(beats)]


@pytest.mark.parametrize("seed", range(5))
def test_a_campaign_keeps_every_decisive_move_and_its_end_within_two_minutes(seed):
    beats = [*Random(seed).choices([STEP, FIND, FALL], [60, 30, 3], k=600), FALL]

    chosen = [one.step.at for one in highlights(line(*beats))]

    assert len(chosen) == MOST_HIGHLIGHTS
    assert chosen == sorted(set(chosen))
    assert {at for at, beat in enumerate(beats) if beat is FALL} <= set(chosen)


def test_too_many_decisive_moves_are_thinned_out_from_all_over_the_game():
    chosen = [one.step.at for one in highlights(line(*[FALL] * 100), 4)]

    assert chosen == [24, 49, 74, 99]


def test_what_happens_every_round_is_shown_once():
    rolls = [Beat(f"The boulder rolls {number} spaces.", Weight.NOTABLE) for number in range(40)]

    assert [one.beat for one in highlights(line(*rolls, FALL))] == [rolls[-1], FALL]
