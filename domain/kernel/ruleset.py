"""The contract between a game and the kernel."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic

from msgspec import Struct

from domain.kernel.annals import Annals
from domain.kernel.errors import IllegalSetup
from domain.kernel.event import Event, P, S
from domain.kernel.forms import Field, Fill
from domain.kernel.preview import CardPreview
from domain.kernel.sequel import Part, Sequel
from domain.kernel.steps import Choice, Step
from domain.packs.source import Source, open_source

POINTLESS = -1e9
"""The merit of a move that no search need try, such as taking back a choice."""


class Variant(Struct, frozen=True):
    id: str
    title: str
    seats: tuple[int, int]
    cooperative: bool
    logged: bool = False
    """A record of play with the real box: people fill it in, and it has no bots and no luck."""


class Setup(Struct, frozen=True):
    variant: str
    seats: int
    options: Mapping[str, object] = {}
    """As the creator sent them. The game parses them in `begin`."""


class Result(Struct, frozen=True):
    winners: tuple[int, ...]


class Role(Struct, frozen=True):
    """Somebody whom a seat can play."""

    id: str
    name: str
    blurb: str


class Seen(Struct, Generic[S, P], frozen=True):
    """All that a bot is given: what its seat knows, and what it is asked."""

    seat: int
    known: S
    pack: P
    choice: Choice[S, P, Any]
    options: Mapping[str, Any]


class Ruleset(ABC, Generic[S, P]):
    id: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str] = ""
    """What it is about, in a sentence."""
    variants: ClassVar[tuple[Variant, ...]]
    """The default comes first."""
    has_secrets: ClassVar[bool]
    """Whether one seat can know what another does not."""
    role_option: ClassVar[str | None] = None
    """The set-up option that lists a role for each seat."""
    role_word: ClassVar[str] = "seat"
    """What the game calls a role, such as `hero`."""
    open_role: ClassVar[str | None] = None
    """What stands in that list for a seat that chooses at the table."""
    sequel_variant: ClassVar[str | None] = None
    """The variant that can take up an earlier game's party."""
    decor: ClassVar[frozenset[str]] = frozenset({"text", "flavour", "icon", "piece", "glossary"})
    """Fields of the view that a comparison of two moments leaves out: `name` at any depth, `.a.b` at that one place."""
    search_turns: ClassVar[int] = 2
    """A simulation stops when this many turns have begun in it."""
    search_budget: ClassVar[int] = 120
    """The most simulations for one decision of a `strong` bot: a second's worth, or less."""
    state_version: ClassVar[int] = 1
    """Raise it when an `evolve` changes, so that old snapshots are passed over."""

    annals: Annals[S, P] = Annals()
    blank: S
    """The state before the first event."""
    pack_type: type[P]
    starter_folder: Path
    """The files of the pack that ships with the game, which authors start from."""
    event_types: tuple[type[Event[S, P]], ...]
    step_types: tuple[type[Step[S, P]], ...]

    @abstractmethod
    def pack_from(self, source: Source) -> P:
        """Read a pack as a person wrote it, or raise a `PackError` with all its faults."""

    @abstractmethod
    def preview(self, pack: P) -> Iterable[CardPreview]:
        """All that a pack holds, kind by kind. Two versions of a pack are compared by this."""

    @property
    def careful_budget(self) -> int:
        """For a hint or a turning point, whose figures people read."""
        return 3 * self.search_budget

    @property
    def short_title(self) -> str:
        return self.title.partition(":")[0]

    def pack_name(self, pack: P) -> str:
        return str(getattr(pack, "name", self.title))

    def read_pack(self, path: Path) -> P:
        """From a folder, a zip or a workbook."""
        return self.pack_from(open_source(path))

    def starter_pack(self) -> P:
        return self._starter

    @cached_property
    def _starter(self) -> P:
        return self.read_pack(self.starter_folder)

    @abstractmethod
    def begin(self, setup: Setup, pack: P) -> Step[S, P]:
        """The first step of a game. Raises `IllegalSetup` for options that make no sense."""

    @abstractmethod
    def result(self, state: S) -> Result | None: ...

    def results(self, state: S) -> Sequence[Result]:
        """Of the contests that are settled. A search and a review take each by itself, as with a campaign's quests."""
        return [result] if (result := self.result(state)) else []

    @abstractmethod
    def known_to(self, state: S, seat: int | None) -> S:
        """The state without what `seat` (None: a watcher) may not know. Views, sentences and bots get only this."""

    @abstractmethod
    def view(self, known: S, pack: P, seat: int | None) -> Struct:
        """The table as the API and the pages show it."""

    @abstractmethod
    def caption(self, known: S, pack: P) -> str:
        """Where the game stands, in a few words that anybody may read."""

    def merits(self, seen: Seen[S, P]) -> Mapping[str, float]:
        """How good each move looks to the `standard` bot."""
        return dict.fromkeys(seen.options, 0.0)

    def standard_move(self, seen: Seen[S, P], rng: Random) -> str:
        """The id of the move that the `standard` bot makes."""
        merits = self.merits(seen)
        best = max(merits.values())
        return rng.choice([move for move, merit in merits.items() if merit == best])

    def outlook(self, state: S, pack: P, seat: int) -> Sequence[float]:
        """A fixed count of figures, each within about −1 to 1, that tell how well a whole state stands for `seat`."""
        return ()

    def is_out(self, state: S, seat: int) -> bool:
        """Whether a seat can no longer win, though the game goes on."""
        return False

    def sample(self, known: S, pack: P, seat: int, rng: Random) -> S:
        """A whole state that fits all that `seat` has seen, for a search. A game with secrets must provide it.

        The agenda is used as it stands, so a step holds no secret: it names the place in the state where one lies.
        """
        return known

    def flaw(self, state: S, pack: P) -> str | None:
        """Why no game could stand like this between two moves, such as a card in two places. Imports are held to it."""
        return None

    def corrections(self, state: S, pack: P) -> Mapping[str, Fill[S, P]]:
        """What the players may put right now, by id. Their forms are shown to every player, so they hold no secret."""
        return {}

    def repack(self, state: S, old: P, new: P) -> Step[S, P] | None:
        """What must be recorded when a game takes a new version of its pack. Raises `IllegalSetup` if it cannot.

        The new version must have every card of the old, since the chronicle reads the whole game with it.
        """
        return None

    def sequel(self, state: S, old: P, new: P, cast: Sequence[Part] | None = None) -> Sequel | None:
        """How a new game, played with the pack `new`, can take up this one's party. None where it cannot.

        With no cast, it has the same seats and roles.
        """
        return None

    def option_fields(self, variant: str, pack: P) -> tuple[Field, ...]:
        """Set-up options for the new-game form. A dot in a name nests it."""
        return ()

    def roles(self, pack: P) -> tuple[Role, ...]:
        return ()

    def role_name(self, known: S, pack: P, seat: int) -> str | None:
        """Whom this seat plays, once that is settled."""
        return None

    def variant(self, variant_id: str | None) -> Variant:
        for variant in self.variants:
            if variant_id in (None, variant.id):
                return variant
        raise IllegalSetup(f"{self.title} has no such variant. It has: {', '.join(v.id for v in self.variants)}.")
