"""Finds a game's events and steps, in whichever of its modules they are."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from domain.kernel.stored import kinds_of


def discover(package: str, *bases: type[Any]) -> tuple[type[Any], ...]:
    """Every class below these bases, once all modules of the package have been imported.

    A ruleset calls it while its own module is loading, so no other module of the package may import that one.
    """
    for module in _modules_in(package):
        import_module(module)
    return kinds_of(*bases)


def _modules_in(package: str) -> Iterator[str]:
    """By file, since `pkgutil` passes over a folder that has no `__init__.py`."""
    for folder in map(Path, import_module(package).__path__):
        for file in sorted(folder.rglob("*.py")):
            parts = file.relative_to(folder).with_suffix("").parts
            if all(part.isidentifier() for part in parts) and parts[-1] != "__main__":
                yield ".".join((package, *parts)).removesuffix(".__init__")
