"""The ways in which the rules say no. Each message is written for a player."""


class RulesError(Exception):
    """Something that the rules refuse."""


class IllegalMove(RulesError):
    """A move, roll or draw that the open decision does not allow."""


class IllegalEntry(IllegalMove):
    """A form that cannot be taken as it was filled in."""

    def __init__(self, message: str, faults: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.faults = faults or {}
        """What is wrong, by the name of the field."""


class IllegalSetup(RulesError):
    """A variant, seat count or option that the game does not have."""


class EndlessRules(RulesError):
    """Effects that set each other off without end."""
