"""What is said of two moves, given how their trials went."""

from collections import Counter

from domain.kernel.ai.reasons import contrast
from domain.kernel.ai.trials import Sentence, Trial

FALLS = Sentence("Warden falls.", is_decisive=True, is_movers=True)
MEASURES = {"wounds": "Wounds suffered", "progress": "Progress made"}


def trials(times, chance, *sentences, **counts):
    return [Trial(chance, list(sentences), Counter(counts))] * times


def test_a_fall_that_only_the_other_move_risks_is_named_with_how_often_it_came():
    said = contrast(trials(20, 0.7), trials(12, 0.1, FALLS) + trials(8, 0.7), MEASURES)

    assert said == ("It avoids this: “Warden falls.” That followed the other move in 12 of 20 trials.",)


def test_what_comes_after_both_moves_or_differs_by_chance_is_no_reason():
    good, bad = trials(9, 0.2, FALLS) + trials(11, 0.8), trials(10, 0.2, FALLS) + trials(10, 0.8)

    assert contrast(good, bad, MEASURES) == ()


def test_finds_that_differ_only_in_what_is_found_count_as_one():
    idol, mask = (Sentence(f"Pilar Quiroga searches and finds {name}.", False, True) for name in ("an idol", "a mask"))

    said = contrast(trials(12, 0.6, idol) + trials(8, 0.6, mask), trials(20, 0.4), MEASURES)

    assert said == ("It leads to something like this: “Pilar Quiroga searches and finds an idol.”",)


def test_a_count_that_luck_never_changes_is_a_reason_where_nothing_else_differs():
    said = contrast(trials(20, 0.8, bid=19), trials(20, 0.7, bid=24), {"bid": "Leaves bid"})

    assert said == ("It means fewer leaves bid in the next few turns: 19 against 24, on average.",)


def test_a_count_is_a_reason_only_where_it_moves_the_way_that_goes_with_winning():
    good = trials(10, 0.9, wounds=0, progress=2) + trials(10, 0.7, wounds=1, progress=1)
    bad = trials(10, 0.6, wounds=2, progress=4) + trials(10, 0.4, wounds=4, progress=3)

    assert contrast(good, bad, {"progress": "Progress made"}) == ()
    assert contrast(good, bad, MEASURES) == (
        "It means fewer wounds suffered in the next few turns: 0.5 against 3, on average.",
    )
