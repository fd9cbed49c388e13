"""Standing orders, for the questions that would call a player for no action. None reaches into a settlement."""

from collections.abc import Collection
from typing import Any

from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.rules.abilities import OfferAbility
from domain.games.warhammer_quest.rules.dungeon import DropItem
from domain.games.warhammer_quest.rules.effects import Aim, BreakTie, ByRank, Consider
from domain.games.warhammer_quest.rules.enemies import PickVictim
from domain.games.warhammer_quest.rules.gear import ClaimTreasure, Equip
from domain.games.warhammer_quest.rules.heroes import DiscardToken, ExhaustAction, PlaceToken, ReadyAction
from domain.games.warhammer_quest.rules.rounds import ChooseEnemy, ChooseLeader, ChooseTravel
from domain.games.warhammer_quest.state import State
from domain.kernel.orders import StandingOrder
from domain.kernel.ruleset import Seen
from domain.kernel.steps import Topic

_QUESTIONS: dict[str, tuple[str, tuple[type[Any], ...]]] = {
    "tokens": ("Where tokens go", (PlaceToken,)),
    "enemies": ("Which enemy acts first, and on whom in a tie", (ChooseEnemy, ByRank, PickVictim, BreakTie)),
    "travel": ("Whether to travel", (ChooseTravel,)),
    "reactions": ("Whether to react with gear and items", (OfferAbility,)),
    "effects": (
        "Choices that a card forces on me",
        (Aim, Consider, ReadyAction, ExhaustAction, DiscardToken, DropItem),
    ),
    "gear": ("Gear that I find outside my turn", (ClaimTreasure, Equip)),
    "leader": ("Who leads the next quest", (ChooseLeader,)),
}
"""By the start of an order's id: the question in words, and the steps that ask it."""
_NAMED_MOVES = {
    "tokens:attack": "token:attack",
    "tokens:explore": "token:explore",
    "travel:always": "travel",
    "reactions:keep": "pass",
}


def _order(order: str, label: str, *, suits_days: bool = False) -> StandingOrder:
    return StandingOrder(order, label, _QUESTIONS[order.partition(":")[0]][0], suits_days)


OFFERED = (
    _order("tokens:bot", "My bot places my tokens", suits_days=True),
    _order("tokens:attack", "Tokens go on Attack first"),
    _order("tokens:explore", "Tokens go on Explore first"),
    _order("enemies:bot", "My bot activates enemies and breaks ties", suits_days=True),
    _order("travel:bot", "My bot decides when to travel", suits_days=True),
    _order("travel:always", "Travel as soon as we can"),
    _order("reactions:bot", "My bot reacts with my cards", suits_days=True),
    _order("reactions:keep", "React with no card, unless I would fall"),
    _order("effects:bot", "My bot makes the choices that cards force", suits_days=True),
    _order("gear:bot", "My bot equips what I find"),
    _order("leader:bot", "My bot picks the leader", suits_days=True),
)


def moves_for(order: str, seen: Seen[State, Pack]) -> Collection[str]:
    _, steps = _QUESTIONS.get(order.partition(":")[0], ("", ()))
    if type(seen.choice) not in steps or not (seen.known.in_quest or isinstance(seen.choice, ChooseLeader)):
        return ()
    if (move := _NAMED_MOVES.get(order)) is None:
        return () if _is_in_own_action(seen) else list(seen.options)
    if move not in seen.options:
        return list(seen.options)
    return () if seen.choice.label(seen.known, seen.pack, seen.options[move]).risk else [move]


def _is_in_own_action(seen: Seen[State, Pack]) -> bool:
    """A player who took the action is there to finish it, and an order that took it has the bot anyway."""
    act = seen.known.act
    return act is not None and act.seat == seen.seat and seen.choice.topic is not Topic.PARTY
