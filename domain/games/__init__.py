"""The games that questlog plays, by id."""

from typing import Any

from domain.games.adventure_land.ruleset import AdventureLand
from domain.games.adventurers.ruleset import Adventurers
from domain.games.butkintuch.ruleset import Butkintuch
from domain.games.mummys_tomb.ruleset import MummysTomb
from domain.games.warhammer_quest.ruleset import WarhammerQuest
from domain.kernel.ruleset import Ruleset

RULESETS: dict[str, Ruleset[Any, Any]] = {
    ruleset.id: ruleset for ruleset in (WarhammerQuest(), Adventurers(), MummysTomb(), AdventureLand(), Butkintuch())
}
