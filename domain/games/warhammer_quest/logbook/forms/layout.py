"""The form that notes the table in the middle of a quest, so that it can be packed away."""

from collections.abc import Iterator

from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.logbook.book import MOST_COUNT, Layout, PlayArea
from domain.games.warhammer_quest.logbook.forms.parts import Blank, action_options, actions_in, grouped
from domain.games.warhammer_quest.state import MAX_ENGAGED, MAX_TOKENS
from domain.kernel.forms import Field, Form, Option, Values

_TOKENS = {
    f"{kind}-{number}": (kind, f"{kind.capitalize()}{', a second' if number > 1 else ''}")
    for kind in ActionKind
    for number in range(1, MAX_TOKENS + 1)
}


class LayoutBlank(Blank[Layout]):
    def form(self) -> Form:
        fields = [*self._quest(), *grouped(self._middle(), "Location and shadows")]
        for seat, (hero, area) in enumerate(zip(self.before.heroes, self.old.areas, strict=True)):
            fields += grouped(self._area(seat, area), hero.name, folded=True)
        notes = Field("notes", "Decks, discards and all else", "paragraph", value=self.old.notes or None)
        help = "Write down as much as you need to set the table up again. Keep each deck as it lies."
        return Form("Note the table", (*fields, *grouped([notes], "Notes")), "Save the table", help)

    def _quest(self) -> Iterator[Field]:
        old = self.old
        seats = tuple(Option(str(seat), hero.name) for seat, hero in enumerate(self.before.heroes))
        yield Field("name", "The quest's name", "text", value=old.name or None, suggestions=self.words.names("quest"))
        yield Field("round", "Round", "number", True, old.round, least=1, most=MOST_COUNT)
        yield Field("peril", "Peril", "number", True, old.peril, most=MOST_COUNT)
        yield Field("leader", "Party leader", "choice", True, str(old.leader), seats)

    def _middle(self) -> Iterator[Field]:
        old, names = self.old, self.words.names
        yield Field("location", "Location", "text", value=old.location or None, suggestions=names("location"))
        yield Field("progress", "Progress", "number", True, old.progress, most=MOST_COUNT)
        yield Field("exploration", "Exploration value", "number", value=old.exploration, most=MOST_COUNT)
        yield Field("shadows", "Face up in the shadows", "names", value=old.shadows, suggestions=self._enemies)
        yield Field("facedown", "Face down", "number", value=old.facedown, most=MOST_COUNT)

    @property
    def _enemies(self) -> tuple[str, ...]:
        pooled = self.before.pool.nemeses
        return tuple(dict.fromkeys((*self.words.names("enemy", "nemesis"), *pooled)))

    def _area(self, seat: int, old: PlayArea) -> Iterator[Field]:
        name, names = f"hero{seat}", self.words.names
        health = old.health or self.before.heroes[seat].health
        yield Field(f"{name}_wounds", "Wounds", "number", True, min(old.wounds, health or MOST_COUNT), most=MOST_COUNT)
        yield Field(f"{name}_health", "Health, with gear", "number", value=health, least=1, most=MOST_COUNT)
        yield Field(
            f"{name}_engaged",
            "Engaged enemies",
            "names",
            value=old.engaged,
            suggestions=self._enemies,
            most=MAX_ENGAGED,
        )
        exhausted = tuple(kind.value for kind in old.exhausted)
        yield Field(f"{name}_exhausted", "Exhausted actions", "choices", value=exhausted, options=action_options())
        tokens = tuple(f"{kind}-{n + 1}" for kind in ActionKind for n in range(old.tokens.count(kind)))
        options = tuple(Option(key, label) for key, (_, label) in _TOKENS.items())
        yield Field(f"{name}_tokens", "Success tokens on", "choices", value=tokens, options=options)
        yield Field(f"{name}_conditions", "Conditions", "names", value=old.conditions, suggestions=names("condition"))
        yield Field(f"{name}_items", "Items", "names", value=old.items, suggestions=names("dungeon"))
        yield from self.gear_changes(seat, old.gain)

    def _read(self, values: Values) -> Layout:
        if values["exploration"] is not None and values["progress"] > values["exploration"]:
            self.fault("progress", "A location cannot hold more progress than its exploration value.")
        return Layout(
            areas=tuple(self._area_in(values, seat, old) for seat, old in enumerate(self.old.areas)),
            name=values["name"],
            round=values["round"],
            leader=int(values["leader"]),
            peril=values["peril"],
            location=values["location"],
            exploration=values["exploration"],
            progress=values["progress"],
            shadows=values["shadows"],
            facedown=values["facedown"] or 0,
            notes=values["notes"],
        )

    def _area_in(self, values: Values, seat: int, old: PlayArea) -> PlayArea:
        name, hero = f"hero{seat}", self.before.heroes[seat]
        wounds, health = values[f"{name}_wounds"], values[f"{name}_health"] or hero.health
        if health is not None and wounds > health:
            self.fault(f"{name}_wounds", f"{hero.name} has {health} health, and cannot have more wounds than that.")
        return PlayArea(
            wounds=wounds,
            health=None if health == hero.health else health,
            engaged=values[f"{name}_engaged"],
            conditions=tuple(dict.fromkeys(values[f"{name}_conditions"])),
            items=values[f"{name}_items"],
            exhausted=actions_in(values[f"{name}_exhausted"]),
            tokens=tuple(kind for key, (kind, _) in _TOKENS.items() if key in values[f"{name}_tokens"]),
            gain=self.gear_changes_in(values, seat, old.gain),
        )
