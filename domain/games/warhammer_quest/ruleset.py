"""Warhammer Quest: The Adventure Card Game, as the kernel sees it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from msgspec import Struct

from domain.games.warhammer_quest import bot
from domain.games.warhammer_quest.content import reading
from domain.games.warhammer_quest.content.preview import preview
from domain.games.warhammer_quest.content.schema import Pack
from domain.games.warhammer_quest.corrections import corrections
from domain.games.warhammer_quest.events.base import Fact, Fortune
from domain.games.warhammer_quest.logbook import ruling as logbook
from domain.games.warhammer_quest.logbook.annals import CampaignAnnals
from domain.games.warhammer_quest.outlook import outlook
from domain.games.warhammer_quest.repack import repack
from domain.games.warhammer_quest.rules import by_hand, ending
from domain.games.warhammer_quest.rules.base import AnyStep, Ask, Draw, Rule
from domain.games.warhammer_quest.rules.party import CHOOSE, first_step, option_fields
from domain.games.warhammer_quest.sequel import sequel
from domain.games.warhammer_quest.showing.table import table_view
from domain.games.warhammer_quest.soundness import flaws
from domain.games.warhammer_quest.state import Stage, State
from domain.kernel.forms import Field, Fill
from domain.kernel.preview import CardPreview
from domain.kernel.ruleset import Result, Role, Ruleset, Seen, Setup, Variant
from domain.kernel.sequel import Part, Sequel
from domain.kernel.stored import kinds_of
from domain.packs.source import Source

# Steps and events are found by their base classes, so every module of the rules must have been imported by now.
_IMPORTED_LATE = (by_hand, ending)


class WarhammerQuest(Ruleset[State, Pack]):
    id = "warhammer-quest"
    title = "Warhammer Quest: The Adventure Card Game"
    blurb = "Fight through five quests, and grow stronger between them."
    variants = (
        Variant("campaign", "Campaign of five quests", (2, 4), cooperative=True),
        Variant("delve", "Delve: one long quest", (2, 4), cooperative=True),
        Variant(logbook.VARIANT, "Logbook for the real box", (2, 4), cooperative=True, logged=True),
    )
    has_secrets = False
    role_option = "heroes"
    role_word = "hero"
    open_role = CHOOSE
    sequel_variant = "campaign"
    search_budget = 200
    decor = Ruleset.decor.union(
        ("id", "track", "condition_cards", "last_roll", "last_dungeon_card", ".leader", ".active", ".action")
    )

    annals = CampaignAnnals()
    blank = State()
    pack_type = Pack
    starter_folder = reading.STARTER
    event_types = kinds_of(Fact, Fortune)
    step_types = kinds_of(Rule, Ask, Draw, logbook.Page)

    def starter_pack(self) -> Pack:
        return reading.starter_pack()

    def pack_from(self, source: Source) -> Pack:
        return reading.pack_from(source)

    def preview(self, pack: Pack) -> Iterable[CardPreview]:
        return preview(pack)

    def begin(self, setup: Setup, pack: Pack) -> AnyStep:
        return logbook.open_logbook(setup) if setup.variant == logbook.VARIANT else first_step(setup, pack)

    def result(self, state: State) -> Result | None:
        if state.stage is not Stage.FINISHED:
            return None
        won = logbook.is_won(state) if state.logbook else state.results[-1].won
        return Result(tuple(range(state.seats)) if won else ())

    def results(self, state: State) -> Sequence[Result]:
        return [Result(tuple(range(state.seats)) if quest.won else ()) for quest in state.results]

    def known_to(self, state: State, seat: int | None) -> State:
        return state

    def view(self, known: State, pack: Pack, seat: int | None) -> Struct:
        return logbook.logbook_view(known, pack) if known.logbook else table_view(known, pack)

    def caption(self, known: State, pack: Pack) -> str:
        if known.logbook:
            return logbook.caption(known)
        if known.stage is Stage.SETUP:
            return "Gathering the party"
        if known.stage is Stage.SETTLEMENT:
            return f"Settlement after quest {known.quest_number}"
        if known.stage is Stage.QUEST and known.quest_over:
            return f"After quest {known.quest_number}"
        if known.stage is Stage.FINISHED:
            tally = f", with {sum(result.won for result in known.results)} of {len(known.results)} quests won"
            return f"{'Won' if known.results[-1].won else 'Lost'}{'' if known.delve else tally}"
        number = "" if known.delve else f"Quest {known.quest_number} of {len(known.quests)}: "
        return f"{number}{pack.name_of(known.quest)}, round {max(known.round, 1)}"

    def merits(self, seen: Seen[State, Pack]) -> Mapping[str, float]:
        return bot.merits(seen)

    def standard_move(self, seen: Seen[State, Pack], rng: Random) -> str:
        """Of equal options it takes the first, so a position always gets the same move."""
        merits = bot.merits(seen)
        return max(merits, key=merits.__getitem__)

    def outlook(self, state: State, pack: Pack, seat: int) -> Sequence[float]:
        return outlook(state, pack)

    def flaw(self, state: State, pack: Pack) -> str | None:
        return next(logbook.flaws(state) if state.logbook else flaws(state, pack), None)

    def corrections(self, state: State, pack: Pack) -> Mapping[str, Fill[State, Pack]]:
        return logbook.corrections(state) if state.logbook else corrections(state, pack)

    def repack(self, state: State, old: Pack, new: Pack) -> AnyStep | None:
        return None if state.logbook else repack(state, old, new)

    def sequel(self, state: State, old: Pack, new: Pack, cast: Sequence[Part] | None = None) -> Sequel | None:
        return sequel(state, old, new, cast)

    def option_fields(self, variant: str, pack: Pack) -> tuple[Field, ...]:
        return option_fields(variant, pack)

    def roles(self, pack: Pack) -> tuple[Role, ...]:
        return tuple(Role(hero.id, hero.name, hero.blurb) for hero in pack.heroes)

    def role_name(self, known: State, pack: Pack, seat: int) -> str | None:
        if known.logbook:
            return logbook.role_name(known, seat)
        return next((pack.name_of(hero.card) for hero in known.heroes if hero.seat == seat), None)
