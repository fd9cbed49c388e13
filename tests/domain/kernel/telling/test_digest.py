"""Which beat leads a stretch, and what a long one keeps."""

from random import Random

import pytest

from domain.kernel.telling.beats import LONGEST_BEAT, Beat, Feat, Weight
from domain.kernel.telling.digest import LONG_STRETCH, BeatAt, feats, headline, shortened, without_repeats
from domain.kernel.telling.moves import fitted
from domain.kernel.telling.voice import Person

NAMES = ("you", "Fowler")


def stretch(*beats):
    return [BeatAt(at, beat) for at, beat in enumerate(beats, 1)]


def test_the_weightiest_leads_then_one_that_touches_the_seat_then_the_latest():
    mine, theirs = Beat("Mine.", Weight.NOTABLE, (0,)), Beat("Theirs.", Weight.NOTABLE, (1,))
    step, fall = Beat("A step.", touches=(0,)), Beat("Fowler falls.", Weight.DECISIVE, (1,))

    assert headline(stretch(fall, mine, step), [0]).beat == fall
    assert headline(stretch(mine, theirs, step), [0]).beat == mine
    assert headline(stretch(mine, theirs, step), []).beat == theirs
    assert headline([], [0]) is None


@pytest.mark.parametrize("seed", range(5))
def test_a_long_stretch_keeps_its_headline_and_every_decisive_beat_in_order(seed):
    rng = Random(seed)
    weights = rng.choices(list(Weight), (60, 30, seed), k=3 * LONG_STRETCH)
    beats = stretch(*(Beat(f"{n}.", weight, (rng.randrange(2),)) for n, weight in enumerate(weights)))

    kept = shortened(beats, [0], NAMES.__getitem__)

    assert len(kept) < LONG_STRETCH
    assert {one for one in beats if one.beat.weight is Weight.DECISIVE} | {headline(beats, [0])} <= set(kept)
    assert [one.at for one in kept] == sorted(one.at for one in kept)


def test_feats_are_summed_up_by_seat_and_a_repeat_is_counted():
    done = [Feat(1, "killed a rat"), Feat(0, "rested"), Feat(1, "killed a rat"), Feat(1, "found the Peat Axe")]

    told = feats((Beat("", feat=feat) for feat in done), NAMES.__getitem__)

    assert [beat.text for beat in told] == ["You rested.", "Fowler killed a rat ×2 and found the Peat Axe."]


def test_a_beat_gets_its_capitals_and_is_cut_to_a_headline():
    assert fitted("a rat bites you. you fall.") == "A rat bites you. You fall."
    assert len(fitted("Long " * 50)) <= LONGEST_BEAT


@pytest.mark.parametrize(
    ("verb", "theirs", "yours"),
    [("fall", "falls", "fall"), ("try", "tries", "try"), ("miss", "misses", "miss"), ("be", "is", "are")],
)
def test_a_verb_agrees_with_its_person(verb, theirs, yours):
    assert Person("Fowler", False).does(verb) == f"Fowler {theirs}"
    assert Person("Fowler", True).does(verb) == f"you {yours}"


def test_like_beats_in_a_row_are_told_once():
    token, rest = Beat("You put a token on Attack."), Beat("You rest.")

    told = without_repeats(stretch(token, token, rest, token, rest, rest, rest))

    assert [(at, beat.text) for at, beat in told] == [
        (2, "You put a token on Attack, twice."),
        (3, "You rest."),
        (4, "You put a token on Attack."),
        (7, "You rest, 3 times."),
    ]
