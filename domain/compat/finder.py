"""Keeps the names of earlier releases importable. It loads before gevent patches, so it imports only `importlib`."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

_Module = type(sys)


def keep(moved: dict[str, str], retired: dict[str, dict[str, str]]) -> None:
    """`moved` gives each old module's path today, and the old path then imports that very module.

    `retired` gives, by today's module, each `name` or `Class.member` that it has lost, and the `module:name` that
    stands in for it. A stand-in is imported only when somebody asks for it.
    """
    sys.meta_path.insert(0, _Finder(moved, retired))


class _Finder:
    def __init__(self, moved: dict[str, str], retired: dict[str, dict[str, str]]) -> None:
        self._moved = moved
        self._retired = retired

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self._moved:
            return ModuleSpec(name, _Alias(self._moved[name]))  # type: ignore[arg-type]
        if name in self._retired and (spec := PathFinder.find_spec(name, path)):  # type: ignore[arg-type]
            spec.loader = _WithRetired(name, spec.origin or "", self._retired[name])
            return spec
        return None


class _Alias:
    def __init__(self, today: str) -> None:
        self._today = today

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        sys.modules[vars(module)["__name__"]] = import_module(self._today)


class _WithRetired(SourceFileLoader):
    def __init__(self, name: str, file: str, retired: dict[str, str]) -> None:
        super().__init__(name, file)
        self._retired = retired

    def exec_module(self, module: object) -> None:
        assert isinstance(module, _Module)
        super().exec_module(module)
        vars(module)["__getattr__"] = self._missing
        for name, stand_in in self._retired.items():
            if "." in name:
                owner, member = name.split(".")
                setattr(getattr(module, owner), member, _RetiredMember(stand_in))

    def _missing(self, name: str) -> object:
        if name not in self._retired:
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
        return _load(self._retired[name])


class _RetiredMember:
    """A method or a property."""

    def __init__(self, stand_in: str) -> None:
        self._stand_in = stand_in

    @property
    def __func__(self) -> object:
        """As on a `staticmethod`, for whoever inspects the class."""
        return _load(self._stand_in)

    def __get__(self, instance: object, owner: type | None = None) -> object:
        return _load(self._stand_in).__get__(instance, owner)  # type: ignore[attr-defined]


def _load(stand_in: str) -> object:
    module, name = stand_in.split(":")
    return getattr(import_module(module), name)
