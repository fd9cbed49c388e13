"""What the new-game form asks beside the seats. By default, nothing."""

from domain.kernel.essentials import Essentials
from domain.kernel.event import P, S
from domain.kernel.forms import Field


class OptionsPart(Essentials[S, P]):
    def option_fields(self, variant: str, pack: P) -> tuple[Field, ...]:
        """Set-up options for the new-game form. A dot in a name nests it."""
        return ()
