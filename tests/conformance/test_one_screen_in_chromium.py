"""Through a whole game, all that a decision needs is on one phone screen, and a crowded table fits a laptop's."""

from itertools import islice

import pytest

from domain.games import RULESETS
from tests.support.phone import LAPTOP, PHONE, Sitting

LOOKED_AT_ON_A_LAPTOP = 12, 3
"""How many decisions, and how far apart."""


def sitting_at(app, guest, ruleset, seats):
    variant = next(variant for variant in ruleset.variants if not variant.logged)
    fewest, most = variant.seats
    return Sitting(app, guest, ruleset.id, variant.id, max(fewest, min(most, seats)))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_phone_shows_the_headline_the_goal_your_state_the_question_and_its_answers(app, guest, page, serve, ruleset):
    sitting = sitting_at(app, guest, ruleset, 3)
    tab = sitting.watch_in(page, serve("--no-worker").url)

    faults = [sitting.faults(page, PHONE) for _ in sitting.decisions()]

    assert {number: found for number, found in enumerate(faults) if found} == {}
    assert len(faults) > 10
    assert page.locator("#prompt .result").is_visible()
    assert tab.errors == []


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_table_of_four_fits_a_laptop_with_no_text_cut_off(app, guest, page, serve, ruleset):
    sitting = sitting_at(app, guest, ruleset, 4)
    sitting.watch_in(page, serve("--no-worker").url)
    count, apart = LOOKED_AT_ON_A_LAPTOP

    faults = [sitting.faults(page, LAPTOP) for _ in islice(sitting.decisions(), 0, count * apart, apart)]

    assert {number: found for number, found in enumerate(faults) if found} == {}


def test_an_answer_below_the_fold_or_under_a_sheet_would_be_noticed(app, guest, page, serve):
    sitting = sitting_at(app, guest, RULESETS["warhammer-quest"], 2)
    sitting.watch_in(page, serve("--no-worker").url)
    next(sitting.decisions())
    assert sitting.faults(page) == []

    page.click("#to-menu")
    assert any(fault.startswith("covered") for fault in sitting.faults(page))
    assert any(fault.startswith("out of view") for fault in sitting.faults(page, {"width": 375, "height": 300}))
