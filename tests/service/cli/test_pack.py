"""`questlog pack init` and `pack check`."""

import json

import msgspec
import pytest

from domain.games import RULESETS
from service.cli.packs import init
from service.cli.simulation import simulate
from tests.support.pack_files import FILES, zip_of


@pytest.fixture(autouse=True)
def _offer_the_toy(toy, monkeypatch):
    for command in (init, simulate):
        monkeypatch.setattr(command.params[0].type, "choices", tuple(RULESETS))


@pytest.mark.parametrize("name", ["mine", "mine.zip", "mine.xlsx"])
@pytest.mark.parametrize("ruleset", [*RULESETS, "bazaar"])
def test_each_form_of_the_copy_is_understood_as_the_starter_pack(run, tmp_path, ruleset, name):
    assert run("pack", "init", ruleset, tmp_path / "new" / name).exit_code == 0

    done = run("pack", "check", tmp_path / "new" / name, "--json")

    assert json.loads(done.stdout) == json.loads(msgspec.json.encode(RULESETS[ruleset].starter_pack()))


def test_a_workbook_is_simulated_like_its_folder(run, tmp_path):
    run("pack", "init", "bazaar", tmp_path / "mine.xlsx")

    own, usual = (run("simulate", "bazaar", "--json", *more) for more in (["--pack", tmp_path / "mine.xlsx"], []))

    assert json.loads(own.stdout)["event_types"] == json.loads(usual.stdout)["event_types"]


@pytest.mark.parametrize("name", [".", "mine.xlsx", "mine.xlsx/below"])
def test_init_overwrites_nothing(run, tmp_path, name):
    (tmp_path / "mine.xlsx").write_text("my work")

    done = run("pack", "init", "bazaar", tmp_path / name)

    assert (done.exit_code, "mine.xlsx" in done.stderr or "there already" in done.stderr) == (1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my work"]


def test_a_pack_that_names_no_game_is_known_by_its_tables(run, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    first, *counts = run("pack", "check", tmp_path).stdout.splitlines()

    assert first.startswith("“Small” is a sound pack for Warhammer Quest")
    assert "    3  Enemies" in counts


@pytest.mark.parametrize(
    ("manifest", "expected"),
    [
        ("name: A\nruleset: bazar\n", "line 2, key ruleset: There is no ruleset “bazar”. Did you mean “bazaar”?"),
        ("name: A\n", "Say which game this is for"),
    ],
)
def test_a_pack_for_no_known_game_is_told_so(run, tmp_path, manifest, expected):
    (tmp_path / "pack.yaml").write_text(manifest)

    done = run("pack", "check", tmp_path)

    assert (done.exit_code, expected in done.stderr) == (1, True)


def test_faults_are_listed_for_people_and_for_programs(run, tmp_path):
    run("pack", "init", "bazaar", tmp_path)
    (tmp_path / "cards.csv").write_text("id,worth\na,lots\nb,\n")

    done = run("pack", "check", tmp_path, "--json")

    assert done.exit_code == 1
    assert "cards.csv, row 2, column worth: “lots” is not a whole number." in done.stderr
    assert [fault["row"] for fault in json.loads(done.stdout)["faults"]] == [2, 3]


def test_the_check_names_an_encoding_only_where_it_assumed_one(run, tmp_path):
    (pack := tmp_path / "mine.zip").write_bytes(zip_of())
    in_unicode = run("pack", "check", pack, "--json")
    assert in_unicode.stderr == ""

    pack.write_bytes(zip_of(encoding="cp1252"))
    as_json = run("pack", "check", pack, "--json")
    assert "assumed to be Windows-1252" in run("pack", "check", pack).stdout
    assert "assumed to be Windows-1252" in as_json.stderr
    assert as_json.stdout == in_unicode.stdout

    pack.write_bytes(zip_of({"heroes.csv": ""}, "cp1252"))
    refused = run("pack", "check", pack)
    assert (refused.exit_code, "assumed to be Windows-1252" in refused.stdout) == (1, True)
