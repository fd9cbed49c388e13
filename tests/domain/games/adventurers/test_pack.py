"""The starter pack, and the faults that would make an owner's unplayable."""

from collections import Counter
from random import Random

import pytest

from domain.games.adventurers.content.schema import Ability, Kind
from domain.kernel.ai.bot_games import play_out
from domain.kernel.errors import IllegalSetup
from domain.kernel.ruleset import Setup
from domain.packs.faults import PackError
from domain.packs.source import source_of
from tests.domain.games.adventurers.table import GAME, PACK, PLAN

FILES = {path.name: path.read_text(encoding="utf-8") for path in GAME.starter_folder.iterdir()}


def read(file, old, new):
    assert old in FILES[file]
    files = FILES | {file: FILES[file].replace(old, new, 1)}
    return GAME.pack_from(source_of([(name, text.encode()) for name, text in files.items()]))


def test_the_starter_pack_has_the_parts_that_the_rules_list():
    kinds = Counter(PLAN.kind.values())

    assert [len(deck) for deck in PACK.decks] == [10] * 6
    assert {treasure.worth for treasure in PACK.treasures} == {0, 1, 2, 3, 4, 5}
    assert sorted(alcove.worth for alcove in PACK.alcoves) == [4, 4, 4, 4, 6]
    assert Counter(PACK.wall_deck) == {"blank": 13, "left": 2, "right": 2, "both": 1}
    assert Counter(PACK.ability.values()) == dict.fromkeys(Ability, 2)
    assert (kinds[Kind.LAVA], kinds[Kind.SUN], kinds[Kind.WALLS], len(PACK.glyphs)) == (14, 2, 16, 14)


@pytest.mark.parametrize(
    ("file", "old", "new", "place", "words"),
    [
        ("spaces.csv", "2,h3 i3,", "2,,", "column leads_to", "No way leads from the entrance"),
        ("spaces.csv", "2,h3 i3,", "2,h3 a9,", "row 2, column leads_to", "shares no side"),
        ("spaces.csv", "2,h3 i3,", "2,h3 z9,", "row 2, column leads_to", "There is no space “z9”"),
        ("spaces.csv", "h2,entrance", "h2,corridor", "column kind", "needs a space of the kind “entrance”"),
        ("spaces.csv", "g3,walls,6,2", "g3,walls,7,2", "row 4, column x", "lies on top of “g3”"),
        ("spaces.csv", "g3,walls", "g3,corridor", "row 4, column kind", "an even number of columns"),
        ("spaces.csv", "h8,river,7,7,,i8", "h8,river,7,7,,g8", "column leads_to", "never comes to the corridor"),
        ("spaces.csv", "h8,river,7,7,,i8", "h8,river,7,7,,", "column leads_to", "leads to one space"),
        ("spaces.csv", ",f2\n", ",\n", "column opened_by", "a space that the boulder passes"),
        ("pack.yaml", "l4, l5, ", "l4, ", "line 7, key boulder", "No way joins “l4” to “l6”"),
        ("pack.yaml", "i8, j8", "i8", "column leads_to", "Only the boulder’s last space"),
        ("pack.yaml", "left: 2", "left: 0", "line 13, key walls.left", "Too few cards move the left wall"),
        ("pack.yaml", "ruleset: adventurers", "ruleset: chess", "line 2, key ruleset", "is for “chess”"),
        ("glyphs.csv", "Owl,owl\n", "", "row 14, column name", "there are 13 for 14"),
        ("glyphs.csv", "Owl,", "Golden Idol,", "row 12, column id", "used twice"),
        ("adventurers.csv", "Kip Tanui,sprint", "Kip Tanui,sprnt", "row 8, column ability", "Did you mean “sprint”"),
        ("adventurers.csv", "Kip Tanui,sprint", "# Kip Tanui,sprint", "column name", "need 12 adventurers"),
        ("alcoves.csv", "4,1 4,", "4,4 4,", "row 2, column combination", "different numbers"),
        ("alcoves.csv", "1 4,f2", "1 4,a9", "row 2, column space", "shares a side"),
        ("treasures.csv", "Clay Whistle,1", "Clay Whistle,lots", "row 2, column worth", "not a whole number"),
        ("treasures.csv", ",river,", ",# river,", "column river", "this one has 0"),
    ],
)
def test_a_pack_that_could_not_be_played_is_refused_with_the_place_of_its_fault(file, old, new, place, words):
    with pytest.raises(PackError) as refused:
        read(file, old, new)

    assert [fault for fault in refused.value.faults if place in fault.place and words in fault.message]


@pytest.mark.parametrize("seed", range(25))
def test_a_board_with_one_space_changed_is_refused_or_can_be_played_to_its_end(seed):
    rng = Random(seed)
    row = rng.choice(FILES["spaces.csv"].splitlines()[1:])
    cells = row.split(",")
    column, value = rng.choice([(1, rng.choice(list(Kind))), (1, "corridor"), (5, cells[5].partition(" ")[2])])
    cells[column] = value
    try:
        pack = read("spaces.csv", row, ",".join(cells))
    except PackError as error:
        faults = error.faults
    else:
        *_, last = play_out(GAME, pack, Setup("temple", 2), ["standard", "random"], seed)
        assert GAME.flaw(last.position.state, pack) is None
        return
    assert all(fault.row and fault.column for fault in faults)


def test_a_game_in_play_takes_new_worths_but_not_new_decks():
    assert GAME.repack(GAME.blank, PACK, read("treasures.csv", "Golden Idol,5", "Golden Idol,9")) is None
    with pytest.raises(IllegalSetup, match="changes the cards in the treasure decks"):
        GAME.repack(GAME.blank, PACK, read("treasures.csv", "Clay Whistle,1,2", "Clay Whistle,1,3"))
