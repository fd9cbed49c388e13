"""The starter pack, an owner's changes to it, and new versions in a game."""

import pytest

from domain.games.butkintuch.content.schema import Kind, Shape, Symbol
from domain.kernel.ai.bot_games import play_out
from domain.kernel.errors import IllegalSetup
from domain.kernel.ruleset import Setup
from domain.packs.drafting import editable_workbook
from domain.packs.faults import PackError
from domain.packs.source import files_in, source_in, source_of
from tests.domain.games.butkintuch.table import RULES

PACK = RULES.starter_pack()


def edited(file, old, new):
    """With `old` None, the whole file is new."""
    files = dict(files_in(RULES.starter_folder))
    assert old is None or old.encode() in files[file]
    files[file] = new.encode() if old is None else files[file].replace(old.encode(), new.encode(), 1)
    return RULES.pack_from(source_of(files.items()))


def test_the_starter_pack_has_every_sort_of_tile_and_card():
    assert {(tile.shape, tile.symbol) for tile in PACK.tiles} == {(shape, sign) for shape in Shape for sign in Symbol}
    assert {item.kind for item in PACK.items} == set(Kind)
    assert {bool(item.range) for item in PACK.items if item.kind is Kind.WEAPON} == {True, False}
    assert len({(bool(hazard.escape), bool(hazard.sanity)) for hazard in PACK.hazards}) == 4


def test_the_starter_pack_reads_the_same_as_a_workbook():
    assert RULES.pack_from(source_in("tomb.xlsx", editable_workbook(RULES.starter_folder))) == PACK


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("floors.csv", "C1 F1 C3", "C1 C2 C3 C4 C5", "row 2, column caved_in: These leave no way"),
        ("floors.csv", "B4,F2", "B4,G2", "row 3, column goal: G2 is outside a floor of 6 columns"),
        ("floors.csv", "B4,F2", "B4,B4", "row 3, column goal: The goal cannot be the entry"),
        ("floors.csv", "F1 C2", "F4 C2", "row 4, column caved_in: Neither the entry nor the goal"),
        ("floors.csv", "A2,E4", "2A,E4", "row 2, column entry: “2A” is not a space"),
        ("floors.csv", "Salt Vault", "# Salt Vault", "row 3, column name: The tomb has 3 floors, not 2"),
        ("archaeologists.csv", "Ms Haddad", "# Ms Haddad", "row 5, column name: A full table needs 4"),
        ("tiles.csv", "dead end", "deadend", "row 2, column shape: There is no shape “deadend”. Did you mean"),
        ("tiles.csv", None, "name,shape,symbol,copies\nHall,crossing,item,15", "row 2, column copies: The way to"),
        ("items.csv", "trowel,3,", "trowel,,", "row 2, column damage: A weapon does at least 1"),
        ("items.csv", "trowel,3,,,", "trowel,3,,,2", "row 2, column health: A weapon has no health"),
        ("items.csv", "7,-2,", "7,-2,yes", "row 13, column shared: A remedy that also harms"),
        ("items.csv", "Digger's Pick", "Scorpions", "hazards.csv, row 6, column id: Another card has the id"),
        ("hazards.csv", "dart,3", "dart,0", "row 2, column health: A hazard needs"),
        ("pack.yaml", "butkintuch", "chess", "line 2, key ruleset: This pack is for “chess”"),
    ],
)
def test_a_pack_that_could_not_be_played_is_refused_with_its_place(file, old, new, fault):
    with pytest.raises(PackError) as refusal:
        edited(file, old, new)

    assert [fault in str(one) for one in refusal.value.faults] == [True], refusal.value


@pytest.mark.parametrize("level", ["random", "standard"])
def test_a_tomb_that_needs_no_tile_plays_to_its_end(level):
    pack = edited("floors.csv", None, "name,columns,rows,entry,goal\nOne,2,2,A1,B1\nTwo,2,2,A1,B1\nThree,2,2,A1,B1")

    *_, last = play_out(RULES, pack, Setup("tomb", 2), [level] * 2, 1)

    assert RULES.result(last.position.state) is not None


def test_a_game_takes_new_figures_but_no_other_floors_or_decks():
    state = next(play_out(RULES, PACK, Setup("tomb", 2), ["random"] * 2, 1)).position.state

    assert RULES.repack(state, PACK, edited("items.csv", "trowel,3", "trowel,4")) is None
    for change, what in {
        ("floors.csv", "C1 F1", "C1"): "floors",
        ("tiles.csv", "item,2", "item,3"): "number of any card",
        ("tiles.csv", "dead end", "corner"): "shape of a tile",
        ("items.csv", "Trowel,weapon", "Trowel,boost"): "kind of an item",
    }.items():
        with pytest.raises(IllegalSetup, match=what):
            RULES.repack(state, PACK, edited(*change))
