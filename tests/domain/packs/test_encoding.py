"""Files that are not Unicode are read in the encoding that `pack.yaml` names, or else in an assumed one."""

import pytest

from domain.games import RULESETS
from domain.packs.source import files_in, source_of
from tests.support.pack_files import FILES, MANIFEST, fault, read

WESTERN = ("Kröte", "Épée très usée", "Araña", "“Ferryman’s” – toll…", "Blå trold på øen", "Æthel", "2×3 at 20°", "Þór")


def enemies(words: str) -> str:
    return f"name,health,attack,flavour\nRat,2,1,{words}\n"


def naming(encoding: str) -> str:
    return f"{MANIFEST}encoding: {encoding}\n"


@pytest.mark.parametrize(
    ("encoding", "words"),
    [*(("cp1252", words) for words in WESTERN), ("cp932", "とても空腹なネズミです"), ("cp949", "아주 배고픈 쥐")],
)
def test_a_table_from_windows_keeps_its_letters(encoding, words):
    assert read({"enemies.csv": enemies(words).encode(encoding)}).enemies[0].flavour == words


def test_all_the_tables_share_one_guess():
    lone = ("heroes.csv", "name\nÄ\n".encode("cp1252"))
    japanese = ("enemies.csv", enemies("とても空腹なネズミです").encode("cp932"))

    assert source_of([lone]).assumed_encoding == "Windows-1252"
    assert source_of([lone, japanese]).tables["heroes"].text == lone[1].decode("cp932")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_nothing_is_assumed_of_unicode(encoding):
    source = source_of((name, text.encode(encoding)) for name, text in FILES.items())

    assert (source.assumed_encoding, source.tables["enemies"].text) == (None, FILES["enemies.csv"])


@pytest.mark.parametrize("line", ["", "encoding: windows-1252\n"])
def test_unicode_files_stay_unicode_beside_a_table_that_a_spreadsheet_saved(line):
    pack = read(
        {
            "pack.yaml": MANIFEST.replace("Small", "Größe") + line,
            "heroes.csv": FILES["heroes.csv"].encode("utf-16"),
            "enemies.csv": enemies("Kröte").encode("cp1252"),
        }
    )

    assert (pack.name, pack.heroes[0].name, pack.enemies[0].flavour) == ("Größe", "Guard", "Kröte")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("mac-roman", "Épée très usée"),
        ("CP850", "Größere Kröte"),
        ("Windows 1250", "Příliš žluťoučký kůň"),
        ("windows-1251", "Очень голодная крыса"),
        ("gbk", "饥饿的老鼠"),
    ],
)
def test_a_named_encoding_is_that_of_the_tables_and_of_the_manifest_itself(encoding, words):
    manifest = naming(encoding).replace("Small", words)

    pack = read({"pack.yaml": manifest.encode(encoding), "enemies.csv": enemies(words).encode(encoding)})

    assert (pack.name, pack.enemies[0].flavour) == (words, words)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_game_takes_the_key_and_keeps_it_out_of_its_pack(ruleset):
    files = dict(files_in(ruleset.starter_folder))
    files["pack.yaml"] += b"\nencoding: windows-1250\n"

    assert ruleset.pack_from(source_of(files.items())) == ruleset.starter_pack()


@pytest.mark.parametrize("name", ["klingon", "base64", "punycode", "unicode_escape", "undefined", "ü"])
def test_an_unknown_encoding_is_refused_with_examples(name):
    assert fault({"pack.yaml": naming(name)}).startswith(
        f"pack.yaml, line 14, key encoding: There is no encoding “{name}”. Write one such as windows-1252"
    )


def test_a_list_of_encodings_is_refused():
    assert "key encoding: This takes one name." in fault({"pack.yaml": naming("[cp1252, cp850]")})


@pytest.mark.parametrize("name", ["utf-8", "ascii", "latin-1", "utf-16"])
def test_a_table_that_cannot_be_in_the_named_encoding_is_told_so(name):
    files = {"pack.yaml": naming(name), "enemies.csv": enemies("“Kröten”").encode("cp1252")}

    assert fault(files) == f"enemies.csv: This file is not in “{name}”. Correct or remove “encoding” in pack.yaml."


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_stray_zero_is_found_in_its_row_and_zeros_at_the_end_are_passed_over(encoding):
    table = FILES["enemies.csv"].encode(encoding)

    assert "row 4: This holds an invisible control" in fault({"enemies.csv": table.replace(b"Old ", b"Old\0")})
    assert read({"enemies.csv": table + b"\0\0"}) == read()
