"""What players call each kind of beat."""

from functools import cache
from typing import NamedTuple

from domain.kernel.telling.kinds import BeatKind
from service.story.search.terms import terms_of

NOTE = "note"
"""Stands among the kinds, and finds notes and bookmarks."""
NOTE_TITLE = "Notes and bookmarks"

DYING = "die fall perish down"
KILLING = "kill slay defeat beat destroy vanquish murder eliminate knock ko"


class Wording(NamedTuple):
    title: str
    words: str
    """Any one of them asks for the kind."""
    subjects: str = ""
    """What a player may say in place of the name of whom it concerns."""
    example: str = ""


_HERO = "hero player adventurer explorer archaeologist character"
_PARTY = f"{_HERO} quest mission party team"
WORDINGS = {
    BeatKind.WIN: Wording("Wins", "win triumph succeed complete", _PARTY, "who won"),
    BeatKind.LOSS: Wording("Losses", "lose fail failure wipe", _PARTY),
    BeatKind.FALL: Wording("Falls and deaths", f"{DYING} {KILLING} casualty", f"{_HERO} out", "who died"),
    BeatKind.RETURN: Wording("Comebacks", "revive revival return comeback resurrect respawn back", f"{_HERO} come"),
    BeatKind.NEMESIS: Wording("Nemesis defeated", f"{DYING} {KILLING} nemesis", "final big", "boss killed"),
    BeatKind.KILL: Wording("Kills", f"{DYING} {KILLING}", "enemy creature"),
    BeatKind.ESCAPE: Wording("Escapes", "escape out survive survivor", _HERO, "escaped"),
    BeatKind.ENEMY: Wording("Enemies appear", "enemy appear spawn arrive ambush engage", "creature new"),
    BeatKind.FIGHT: Wording("Fights", "fight attack battle combat duel", f"{_HERO} enemy"),
    BeatKind.TRAP: Wording("Traps and hazards", "trap hazard danger", _HERO, "traps"),
    BeatKind.HARM: Wording("Wounds", "wound hurt damage injure injury harm", f"{_HERO} take"),
    BeatKind.CURSE: Wording("Curses and madness", "curse", _HERO, "cursed"),
    BeatKind.HEALING: Wording("Healing", "heal recover cure regain", _HERO),
    BeatKind.FIND: Wording("Gear and treasure", "find loot gear item treasure equipment", f"{_HERO} new", "loot"),
    BeatKind.CLUE: Wording("Clues", "clue secret", _HERO),
    BeatKind.ABILITY: Wording("Abilities", "ability power skill", f"{_HERO} use special"),
    BeatKind.TRAINING: Wording("Training", "train learn upgrade level", f"{_HERO} up action"),
    BeatKind.TRADE: Wording("Trades and gifts", "trade swap gift deal exchange", _HERO),
    BeatKind.BID: Wording("Bids", "bid auction", _HERO),
    BeatKind.SABOTAGE: Wording("Cards played on a rival", "sabotage betray", _HERO),
    BeatKind.PLACE: Wording("New places", "travel arrive reach location", f"{_PARTY} new"),
    BeatKind.START: Wording("Quests begin", "begin start", _PARTY),
    BeatKind.END: Wording("The end", "end finish over finale result", "game campaign"),
}


@cache
def terms_in(wording: str) -> frozenset[str]:
    """For the fixed words above."""
    return frozenset(terms_of(wording))
