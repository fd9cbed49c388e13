"""The manifest is plain data, and its faults are placed by line and key."""

import pytest

from tests.support.pack_files import MANIFEST, edited, fault, read


@pytest.mark.parametrize("name", ["No", "1.10", "2024-01-02", "0x1F"])
def test_a_value_stays_the_text_that_was_written(name):
    assert read(edited("pack.yaml", "Small", name)).name == name


@pytest.mark.parametrize(
    "text",
    [
        MANIFEST.replace("\n", "\r\n").encode("utf-8-sig"),
        MANIFEST.encode("utf-16"),
        MANIFEST.replace("  ", "\u00a0\u00a0"),
        MANIFEST.replace("hero_die", "Hero die"),
        MANIFEST.replace("[attack, nemesis, blank]", "attack, nemesis, blank"),
        f"---\n{MANIFEST}...\n",
    ],
    ids=["from Notepad", "UTF-16", "no-break spaces", "loose keys", "a list with no brackets", "document marks"],
)
def test_a_manifest_means_the_same_however_it_was_saved(text):
    assert read({"pack.yaml": text}) == read()


def test_a_quest_can_be_merged_from_another():
    text = MANIFEST.replace("  - name", "  - &errand\n    name") + "  - <<: *errand\n    name: Again\n"

    first, second = read({"pack.yaml": text}).quests

    assert (second.id, second.track) == ("again", first.track)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("    goals", "    gaols", "line 13, key gaols: There is no key “gaols”. Did you mean “goals”?"),
        ("spawn 1", "spwan 1", "line 11, key peril.green: In “spwan 1”: There is no effect “spwan”. Did you mean"),
        ("name: Small\n", "", "key name: This needs a value."),
        ("name: Small\n", "name: Small\nname: Big\n", "line 2, key name: This key is given twice."),
        ("name: Small", "name: [Small]", "line 1, key name: This takes one value"),
        ("      red", "\tred", "Indent with spaces, not tabs."),
        ("name: Small", "name: !!python/name:os.getcwd", "line 1: A pack is plain data"),
        ("name: Small", f"name: {'[' * 500}{']' * 500}", "line 1: Values nest at most 12 deep."),
        ("name: Small", "name: Small\nformat: 2", "line 2, key format: This pack needs a newer questlog"),
        ("name: Small", "name: Small\nruleset: chess", "line 2, key ruleset: This pack is for “chess”"),
    ],
)
def test_a_fault_in_the_manifest_names_its_place_and_its_cause(old, new, expected):
    assert expected in fault(edited("pack.yaml", old, new))


def test_aliases_that_multiply_are_refused():
    layers = "".join(f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]\n" for n in range(9))

    assert "With its aliases written out" in fault({"pack.yaml": "k0: &k0 [x]\n" + layers})


def test_an_empty_manifest_is_told_what_it_takes():
    assert fault({"pack.yaml": ""}).startswith("pack.yaml: This file takes keys and values")
