"""Tables are read as spreadsheets save them, and their faults are placed by row and column."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.packs.faults import PackError
from tests.support.pack_files import FILES, edited, fault, faults, read

ENEMIES = FILES["enemies.csv"]
ROWS = list(csv.reader(io.StringIO(ENEMIES)))


def saved(rows=ROWS, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


SAME_TABLE = {
    "with Windows line ends": saved(),
    "with old Mac line ends": saved(lineterminator="\r"),
    "with semicolons": saved(delimiter=";"),
    "with tabs": saved(delimiter="\t"),
    "with a separator line": "sep=;\n" + saved(delimiter=";"),
    "with every cell quoted": saved(quoting=csv.QUOTE_ALL),
    "in UTF-8 with a mark": ENEMIES.encode("utf-8-sig"),
    "in UTF-16": saved(delimiter="\t").encode("utf-16"),
    "in UTF-16 with no mark": ENEMIES.encode("utf-16-le"),
    "in big-endian UTF-16 with no mark": ENEMIES.encode("utf-16-be"),
    "in Windows-1252": ENEMIES.encode("cp1252"),
    "with decomposed accents": ENEMIES.replace("è", "e\u0300"),
    "under a title": "My enemies,,\n\n" + ENEMIES,
    "with empty rows": ENEMIES.replace("\n", "\n,,,\n\n"),
    "with an empty first column": saved([["", *row] for row in ROWS]),
    "with its columns in another order": saved([row[::-1] for row in ROWS]),
    "with capitals in its headings": saved([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "with padded cells": saved([[f" {cell} " for cell in row] for row in ROWS]),
    "with a column of remarks": saved([[*ROWS[0], "Remarks", "#box"], *([*row, "torn", "2"] for row in ROWS[1:])]),
    "with a comment row": ENEMIES + "# more to come\n",
    "with its header repeated": saved([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "with decimals": ENEMIES.replace("Rat,2,1", 'Rat,2.0,"1,00"'),
    "with TRUE for yes": ENEMIES.replace("yes", "TRUE"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_table_means_the_same_however_it_was_saved(form):
    enemies = read({"enemies.csv": SAME_TABLE[form]}).enemies

    assert [(card.id, card.health, card.attack, card.bar, card.elite, card.flavour) for card in enemies] == [
        ("rat", 2, 1, ("advance", "inflict"), False, "Small, and très hungry."),
        ("rat-elite", 4, 2, ("advance", "inflict"), True, ""),
        ("old-king", 9, 3, ("inflict",), False, ""),
    ]


def test_rows_are_numbered_as_a_spreadsheet_numbers_them():
    table = 'Enemies\n\nname,health,attack,flavour\nRat,2,1,"two\nlines"\n\nBat,many,1,\n'

    assert fault({"enemies.csv": table}) == "enemies.csv, row 6, column health: “many” is not a whole number."


def test_a_misspelt_column_gets_a_suggestion_and_its_cells_are_still_checked():
    found = faults({"enemies.csv": "name,helth,attack\nRat,0,1\n"})

    assert list(map(str, found)) == [
        "enemies.csv, row 1, column B: There is no column “helth”. Did you mean “health”?",
        "enemies.csv, row 2, column health: This must be from 1 to 99, not “0”.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("flavour", "painted", "row 1, column G: There is no column “painted”."),
        ("flavour", "painted", "start its heading with #"),
        ("flavour", "health", "row 1, column G: There are two columns “health”."),
        ("attack,", "#attack,", "row 1, column attack: This column is missing."),
        ("Rat,2,1", "Rat,,1", "row 2, column health: This needs a value."),
        ("Rat,2,1", "Rat,2.5,1", "row 2, column health: “2.5” is not a whole number."),
        ("Rat,2,1", "Rat,#DIV/0!,1", "row 2, column health: “#DIV/0!” is not a whole number."),
        ("inflict,,yes,", "inflict,,maybe,", "row 4, column nemesis: “maybe” is neither yes nor no."),
        ("inflict,,yes,", "inflict,,yes,Old, and cross", "row 4, column H: “and cross” is under no heading."),
        ("Old King", '"Old King', "row 4: A quoted cell does not end"),
        ("Old King", "Old\x1bKing", "row 4: This holds an invisible control character."),
        ("Old King", "Total,6,3\nOld King", "row 4: This looks like a row of totals."),
        ("Old King", "K" * 81, "row 4, column name: A name has at most 80 characters."),
    ],
)
def test_a_fault_in_a_table_names_its_place_and_its_cause(old, new, expected):
    assert any(expected in str(each) for each in faults(edited("enemies.csv", old, new)))


def test_a_table_with_no_header_is_told_its_columns():
    assert "No row names the columns. They are: id, name," in fault({"enemies.csv": "Rat,2,1\n"})


def test_a_table_of_too_many_rows_is_refused():
    assert "at most 2,000 rows" in fault({"enemies.csv": ENEMIES + "Bat,1,1\n" * 2_000})


def test_checking_stops_after_a_thousand_faults_and_says_where():
    found = faults({"enemies.csv": ENEMIES + "Bat,x,y\n" * 1_500})

    assert str(found[-1]) == "enemies.csv, row 506: There are so many faults that checking stopped here."


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(sorted(FILES)),
    st.integers(0, 400),
    st.integers(0, 12),
    st.text(',;:|"\n -[]{}&*!#09aé', max_size=5),
)
def test_a_damaged_file_gives_a_pack_or_faults_that_name_a_file(file, at, lost, typed):
    text = FILES[file]
    at %= len(text)
    try:
        outcome = len(read({file: text[:at] + typed + text[at + lost :]}).actions) == 16
    except PackError as refusal:
        outcome = {each.file for each in refusal.faults} <= FILES.keys()

    assert outcome
