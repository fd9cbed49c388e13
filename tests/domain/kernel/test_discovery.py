import sys
from importlib import import_module

import pytest

FILES = {
    "__init__.py": "",
    "base.py": "from domain.kernel.event import Event\nclass Fact(Event, frozen=True): ...",
    "ruleset.py": (
        "from domain.kernel.discovery import discover\nfrom solitaire.base import Fact\n"
        "EVENTS = discover(__package__, Fact)"
    ),
    "dealing.py": "from solitaire.base import Fact\nclass Dealt(Fact, frozen=True): ...",
    "no_init/ending.py": "from solitaire.base import Fact\nclass Won(Fact, frozen=True): ...",
    "__main__.py": "raise SystemExit",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        file = tmp_path / "solitaire" / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path / "solitaire"
    for name in [name for name in sys.modules if name.partition(".")[0] == "solitaire"]:
        del sys.modules[name]


def test_events_are_found_in_modules_that_nothing_imports(folder):
    assert [kind.__name__ for kind in import_module("solitaire.ruleset").EVENTS] == ["Dealt", "Won"]


def test_a_module_that_cannot_be_imported_stops_the_game_from_loading(folder):
    (folder / "broken.py").write_text("from solitaire.base import Missing")

    with pytest.raises(ImportError, match="Missing"):
        import_module("solitaire.ruleset")
