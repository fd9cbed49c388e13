"""A program that was written against a release still finds its names, arguments and flags."""

import gzip
import inspect
import json
import subprocess
import sys
from importlib import import_module
from itertools import zip_longest

import pytest

from service.cli import main
from tests.formats.keep import KEPT
from tests.formats.public_names import arguments, commands
from tests.support.processes import ROOT

LISTS = sorted(KEPT.glob("*/names.json.gz"))
for_each_release = pytest.mark.parametrize("file", LISTS, ids=lambda file: file.parent.name)
_POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def broken_calls(old, new):
    """Why a call that fitted the arguments `old` might not fit `new`."""
    if old is None:
        return
    if new is None:
        yield "is no longer ours to call"
        return
    was_needed = {name for name, _, needed in old if needed}
    in_order = ([name for name, kind, _ in listed if kind in _POSITIONAL] for listed in (old, new))
    yield from (f"has moved or lost {was}" for was, now in zip_longest(*in_order) if was not in (None, now))
    yield from (f"has lost {name}" for name, _, _ in old if name not in [one[0] for one in new])
    yield from (f"now needs {name}" for name, _, needed in new if needed and name not in was_needed)


def broken_names(modules):
    for path, names in modules.items():
        module = import_module(path)
        for name, was in names.items():
            if not hasattr(module, name):
                yield f"{path}.{name} is gone"
                continue
            thing = getattr(module, name)
            yield from (f"{path}.{name} {fault}" for fault in broken_calls(was["arguments"], arguments(thing)))
            for member, old in was.get("members", {}).items():
                if not (hasattr(thing, member) or member in dir(thing)):
                    yield f"{path}.{name}.{member} is gone"
                else:
                    new = arguments(inspect.getattr_static(thing, member))
                    yield from (f"{path}.{name}.{member} {fault}" for fault in broken_calls(old, new))


def kept(file):
    return json.loads(gzip.decompress(file.read_bytes()))


@for_each_release
def test_every_public_name_is_at_its_old_path_and_takes_its_old_arguments(file):
    modules = kept(file)["modules"]

    assert len(modules) > 300
    assert list(broken_names(modules)) == []


@pytest.mark.parametrize(
    ("was", "fault"),
    [
        ({"made_up": {"arguments": None}}, "events.chain.made_up is gone"),
        ({"Link": {"arguments": None, "members": {"weld": None}}}, "events.chain.Link.weld is gone"),
        ({"seal": {"arguments": [["record", "POSITIONAL_OR_KEYWORD", True]]}}, "events.chain.seal now needs previous"),
        ({"seal": {"arguments": [["wax", "KEYWORD_ONLY", False]]}}, "events.chain.seal has lost wax"),
        (
            {"seal": {"arguments": [["previous", "POSITIONAL_ONLY", True]]}},
            "events.chain.seal has moved or lost previous",
        ),
    ],
)
def test_a_break_is_found(was, fault):
    assert fault in broken_names({"events.chain": was})


@for_each_release
def test_every_command_takes_its_old_flags_and_needs_no_more(file):
    offered = dict(commands(main))

    for command, flags in kept(file)["commands"].items():
        now = offered[command]
        by_spelling = {spelling: flag for flag in now for spelling in flag["spellings"]}
        for flag in flags:
            for spelling in flag["spellings"]:
                assert set(flag["choices"]) <= set(by_spelling[spelling]["choices"]), (command, spelling)
        old_order, new_order = ([f["spellings"] for f in one if f["kind"] == "argument"] for one in (flags, now))
        assert new_order[: len(old_order)] == old_order, command
        was_needed = [flag["spellings"] for flag in flags if flag["required"]]
        assert [flag for flag in now if flag["required"] and flag["spellings"] not in was_needed] == [], command


def run(code):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_an_old_path_gives_the_module_itself_whichever_is_imported_first():
    assert run("import service.playing as old, service.play.moves as new; print(old is new, old.__name__)") == (
        "True service.play.moves\n"
    )
    assert run("from events.store import record_rows; from events import log; print(log is record_rows)") == "True\n"


def test_gunicorns_settings_load_nothing_that_gevent_must_patch_first():
    loaded = run("import sys, service.gunicorn_settings; print(*sys.modules)").split()

    assert "service.compat" in loaded
    assert {"socket", "ssl", "queue", "select", "logging"}.isdisjoint(loaded)
