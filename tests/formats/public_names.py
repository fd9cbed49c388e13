"""Lists what a release offers to programs: its public names, their arguments, and the command line's flags."""

import ast
import inspect
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import click

PACKAGES = ("domain", "events", "service", "web")
_VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")


def public_names() -> dict:
    from service.cli import main

    return {"modules": {name: _module(name, file) for name, file in _files()}, "commands": dict(commands(main))}


def arguments(thing) -> list[list] | None:
    """Each as its name, its kind and whether it must be given. None for what is not ours to call."""
    thing = getattr(thing, "__func__", thing)
    if not (callable(thing) and _is_ours(thing)):
        return None
    try:
        listed = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    return [[one.name, one.kind.name, one.default is one.empty and one.kind.name not in _VARIADIC] for one in listed]


def commands(command: click.Command, called: str = "questlog") -> Iterator[tuple[str, list[dict]]]:
    yield called, [_flag(one) for one in command.params]
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{called} {name}")


def _flag(parameter: click.Parameter) -> dict:
    return {
        "kind": parameter.param_type_name,
        "spellings": [*parameter.opts, *parameter.secondary_opts],
        "required": parameter.required,
        "choices": list(getattr(parameter.type, "choices", ())),
    }


def _files() -> Iterator[tuple[str, Path]]:
    for package in PACKAGES:
        root = Path(import_module(package).__file__).parents[1]
        for file in sorted((root / package).rglob("*.py")):
            parts = file.relative_to(root).with_suffix("").parts
            if parts[-1] != "__main__" and "compat" not in parts:
                yield ".".join(part for part in parts if part != "__init__"), file


def _module(name: str, file: Path) -> dict:
    module = import_module(name)
    return {own: _described(getattr(module, own)) for own in _defined(file) if not own.startswith("_")}


def _defined(file: Path) -> Iterator[str]:
    """What a module only imports is not its own to promise."""
    for statement in ast.parse(file.read_text(encoding="utf-8")).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            yield from (node.id for node in names if any(node in ast.walk(target) for target in targets))


def _described(thing) -> dict:
    described = {"arguments": arguments(thing)}
    if inspect.isclass(thing) and _is_ours(thing):
        names = {name for kind in thing.__mro__ if _is_ours(kind) for name in vars(kind) if not name.startswith("_")}
        described["members"] = {name: arguments(inspect.getattr_static(thing, name)) for name in sorted(names)}
    return described


def _is_ours(thing) -> bool:
    return str(getattr(thing, "__module__", "")).partition(".")[0] in PACKAGES
