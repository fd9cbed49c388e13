"""The plain kinds of thing that a beat can tell, and whom each concerns."""

from enum import StrEnum

from msgspec import Struct


class BeatKind(StrEnum):
    """In the order in which they are offered."""

    WIN = "win"
    """Of a quest or of the game, as is `LOSS`."""
    LOSS = "loss"
    FALL = "fall"
    """A seat's hero falls or dies."""
    RETURN = "return"
    NEMESIS = "nemesis"
    """A nemesis is defeated. Such a beat is a `KILL` too."""
    KILL = "kill"
    ESCAPE = "escape"
    ENEMY = "enemy"
    """An enemy appears or closes in."""
    FIGHT = "fight"
    TRAP = "trap"
    HARM = "harm"
    CURSE = "curse"
    HEALING = "healing"
    FIND = "find"
    CLUE = "clue"
    ABILITY = "ability"
    TRAINING = "training"
    TRADE = "trade"
    BID = "bid"
    SABOTAGE = "sabotage"
    PLACE = "place"
    START = "start"
    """A quest begins."""
    END = "end"
    """The game ends."""

    def of(self, *seats: int, name: str = "") -> "Tag":
        return Tag(self, seats, name)


class Tag(Struct, frozen=True):
    kind: BeatKind
    seats: tuple[int, ...] = ()
    """Those who fall, win or find. In a `KILL`, those who struck the blow."""
    name: str = ""
    """The enemy or the quest that it is about."""
    who: tuple[str, ...] = ()
    """What the seats were called then. The listener fills it in."""
