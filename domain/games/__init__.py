"""The games that questlog plays, by id."""

from typing import Any

from domain.kernel.ruleset import Ruleset

RULESETS: dict[str, Ruleset[Any, Any]] = {}
