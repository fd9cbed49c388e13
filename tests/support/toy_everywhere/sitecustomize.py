"""Registers the toy game in every Python process that has this folder on its PYTHONPATH."""

from domain.games import RULESETS
from tests.support.toy.ruleset import BAZAAR

RULESETS[BAZAAR.id] = BAZAAR
