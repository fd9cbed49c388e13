"""The starter pack, an owner's faults in it, and a new version in the middle of a game."""

from collections import Counter

import pytest

from domain.kernel.errors import IllegalSetup
from domain.packs.faults import PackError
from domain.packs.source import files_in, source_of
from tests.domain.games.adventure_land.table import PACK, RULESET, Scenario


def edited(file, old, new):
    files = dict(files_in(RULESET.starter_folder))
    assert old.encode() in files[file]
    return RULESET.pack_from(source_of((files | {file: files[file].replace(old.encode(), new.encode(), 1)}).items()))


def test_the_starter_map_has_the_base_games_fields():
    assert Counter(PACK.terrains) == {"city": 30, "mountain": 28, "forest": 20, "river": 18, "fog": 14}
    sizes = {city.colour: len(city.fields) for city in PACK.cities}
    assert sizes == {"yellow": 3, "green": 4, "blue": 5, "gray": 6, "red": 12}
    assert (PACK.river[0], PACK.colour_at["K10"]) == ("A7", "red")


def test_the_starter_pack_has_the_base_games_tiles():
    creatures = PACK.all_creatures(supers=False)

    assert (len(PACK.all_swords), {PACK.strength[card] for card in PACK.all_swords}) == (28, {0, 1, 2, 3})
    assert (len(PACK.all_herbs), {PACK.strength[card] for card in PACK.all_herbs}) == (20, {2, 3, 4})
    assert Counter(PACK.strength[card] for card in creatures) == {8: 4, 10: 4, 12: 3, 14: 2, 16: 1}
    assert {PACK.strength[card] / PACK.points[card] for card in creatures} == {2}
    assert len(PACK.all_creatures(supers=True)) == 14


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("map.csv", "1,forest", "1,forrest", "map.csv, row 2, column a: There is no terrain “forrest”. Did you mean"),
        ("map.csv", "river 18", "river", "map.csv, row 2, column j: Number the river’s fields"),
        ("map.csv", "river 18", "river 19", "map.csv, row 2, column j: The river’s numbers go up by one: river 18"),
        ("map.csv", "river 18,mountain", "mountain,river 18", "map.csv, row 2, column k: The river breaks: K1"),
        ("map.csv", "river 1,river 2", "river 2,river 1", "map.csv, row 8, column b: The river starts at the left"),
        ("map.csv", "blue,red,red,red,red", "blue,red,red,red,blue", "map.csv, row 11, column k: K10 must be in the"),
        ("map.csv", "\n2,", "\n1,", "map.csv, row 2, column row: There are two rows 1."),
        (
            "map.csv",
            "1,forest,forest,mountain,mountain",
            "1,fog,fog,fog,fog",
            "map.csv, row 10, column g: The blue and",
        ),
        ("swords.csv", "Blade,0,5", "Blade,0,4", "swords.csv, row 5, column copies: The map’s 28 mountain fields need"),
        ("herbs.csv", "Sorrel,2", "Sorrel,0", "herbs.csv, row 2, column strength: This must be from 1 to 99"),
        ("herbs.csv", "Hedge Sorrel", "Dawn Edge", "herbs.csv, row 2, column name: Another tile is “dawn-edge” too."),
        ("creatures.csv", "1,yes,hydra", "1,,hydra", "creatures.csv, row 11, column copies: The map’s 14 fog fields"),
        ("pack.yaml", "  green:", "  grene:", "pack.yaml, line 10, key cities.grene: There is no key “grene”."),
    ],
)
def test_a_pack_that_could_not_be_played_is_refused_with_the_place(file, old, new, fault):
    with pytest.raises(PackError) as refusal:
        edited(file, old, new)

    assert str(refusal.value.faults[0]).startswith(fault)


def test_a_game_takes_new_strengths_but_no_other_map_and_no_other_count_of_tiles():
    state = Scenario.new("princess", 2).state

    assert RULESET.repack(state, PACK, edited("herbs.csv", "Sorrel,2", "Sorrel,3")) is None
    with pytest.raises(IllegalSetup, match="adds or removes tiles"):
        RULESET.repack(state, PACK, edited("herbs.csv", "Sorrel,2,7", "Sorrel,2,8"))
    with pytest.raises(IllegalSetup, match="another map"):
        RULESET.repack(state, PACK, edited("map.csv", "forest,mountain", "mountain,forest"))
