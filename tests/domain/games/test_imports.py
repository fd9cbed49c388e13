"""A game's modules import each other one way, and at their tops."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import domain.games

GAMES = sorted(file.parent for file in Path(domain.games.__file__).parent.glob("*/ruleset.py"))
for_each_game = pytest.mark.parametrize("folder", GAMES, ids=lambda folder: folder.name)


def modules(folder):
    for file in folder.rglob("*.py"):
        parts = file.relative_to(folder.parent).with_suffix("").parts
        yield ".".join(("domain.games", *parts)).removesuffix(".__init__"), ast.parse(file.read_text(encoding="utf-8"))


def imports(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]


def imported(tree, known):
    for node in imports(tree):
        for alias in node.names:
            if isinstance(node, ast.Import):
                yield alias.name
            else:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in known else node.module


@for_each_game
def test_no_imports_form_a_cycle(folder):
    trees = dict(modules(folder))
    graph = {name: set(imported(tree, trees)) for name, tree in trees.items()}

    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))


@for_each_game
def test_no_import_is_put_off(folder):
    late = [(name, node.lineno) for name, tree in modules(folder) for node in imports(tree) if node not in tree.body]

    assert late == []
