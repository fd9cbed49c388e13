"""Reading what was typed into a form."""

import pytest

from domain.kernel.errors import IllegalEntry
from domain.kernel.forms import Field, Form, Option, When, cleaned

PLACES = (Option("forge", "Forge"), Option("inn", "Inn"))
FORM = Form(
    "Errand",
    (
        Field("who", "Who", "text", value="Brann"),
        Field("gold", "Gold", "number", value=3, most=9, group="Purse"),
        Field("day", "Day", "date"),
        Field("paid", "Paid", "flag"),
        Field("story", "Story", "paragraph"),
        Field("friends", "Friends", "names", most=2),
        Field("seen", "Seen", "choices", options=PLACES),
        Field("place", "Place", "choice", True, "forge", PLACES),
        Field("bought", "Bought", "text", True, "Axe", when=When("place", "forge")),
        Field("price", "Price", "number", True, 2, when=When("bought")),
    ),
)


def test_a_field_that_is_left_out_keeps_its_value_and_a_blank_one_is_emptied():
    clean = cleaned(FORM, {"gold": None, "who": " "})

    assert (clean["who"], clean["gold"], clean["bought"], clean["friends"]) == ("", None, "Axe", ())


def test_text_is_tidied():
    clean = cleaned(FORM, {"who": " Zoe\u0308 \n Pike ", "story": "One\r\nTwo\r\n", "friends": [" Oda", " "]})

    assert (clean["who"], clean["story"], clean["friends"]) == ("Zoë Pike", "One\nTwo", ("Oda",))


def test_a_field_that_another_option_rules_out_is_empty_and_not_needed_nor_are_those_that_hang_on_it():
    clean = cleaned(FORM, {"place": "inn"})

    assert (clean["bought"], clean["price"]) == ("", None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("who", value) for value in ("x" * 81, "a\x00b", "a\u202eb", "\ud800", 7, ["Oda"])),
        *(("gold", value) for value in (10, -1, "3", 2.5, True)),
        *(("day", value) for value in ("2026-02-30", "yesterday", 20260301)),
        *(("friends", value) for value in (["A", "B", "C"], "Oda", [None, 1], [["Oda"]])),
        ("paid", "maybe"),
        ("story", "x" * 4001),
        ("seen", ["moon"]),
        ("place", "moon"),
        ("place", ""),
        ("bought", ""),
        ("colour", "red"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_bad_value_is_refused_under_its_field(name, value):
    with pytest.raises(IllegalEntry) as refusal:
        cleaned(FORM, {name: value})

    assert list(refusal.value.faults) == [name]


def test_all_faults_are_told_at_once_by_their_labels():
    with pytest.raises(IllegalEntry, match=r"^Purse, Gold: It runs from 0 to 9\. Place: This is needed\.$"):
        cleaned(FORM, {"gold": 10, "place": ""})
