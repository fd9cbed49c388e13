"""The form of a settlement: two actions for each hero, and then gifts."""

from collections.abc import Iterator

from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.logbook.book import Errand, Gift, Place, Settlement, same
from domain.games.warhammer_quest.logbook.forms.parts import EntryBlank, gear_pick, grouped
from domain.games.warhammer_quest.logbook.reckoning import Breach, held, reckon_one
from domain.games.warhammer_quest.logbook.telling import settlement_title
from domain.games.warhammer_quest.state import SETTLEMENT_ACTIONS
from domain.kernel.forms import Field, Form, Option, Values, When

EXTRA_ACTIONS = 1
GIFT_ROWS = 6
_ORDINALS = ("First action", "Second action", "An extra action, by a house rule or a card")


class SettlementBlank(EntryBlank[Settlement]):
    def form(self) -> Form:
        old, fields = self.old, list[Field]()
        for seat, hero in enumerate(self.before.heroes):
            room = f"{hero.name} ({len(hero.gear)} of {hero.capacity} gear)"
            for number, errand in enumerate(self._errands(seat)):
                is_spare = number >= SETTLEMENT_ACTIONS and errand is None
                fields += grouped(self._errand(seat, number, errand), room, folded=is_spare)
        rows = [field for row, gift in enumerate(self._gifts()) for field in self._gift(row, gift)]
        fields += grouped(rows, "Gifts of gear", folded=not old.gifts)
        notes = Field("notes", "Notes on the settlement", "paragraph", value=old.notes or None)
        fields += grouped([notes], "Notes", folded=not old.notes)
        help = "Each hero takes two actions, in any order. Then all recover, and may give away gear unless legendary."
        return Form(settlement_title(old.quest), (*fields, self.house_rule()), "Log the settlement", help)

    def _errands(self, seat: int) -> list[Errand | None]:
        return [*self.old.errands[seat], *[None] * len(_ORDINALS)][: SETTLEMENT_ACTIONS + EXTRA_ACTIONS]

    def _gifts(self) -> list[Gift | None]:
        return [*self.old.gifts, *[None] * GIFT_ROWS][:GIFT_ROWS]

    def _errand(self, seat: int, number: int, old: Errand | None) -> Iterator[Field]:
        hero, name = self.before.heroes[seat], f"hero{seat}_action{number + 1}"
        kinds = [kind for kind in ActionKind if kind not in hero.advanced or (old and old.trained is kind)]
        options = (
            *(Option(f"train-{kind}", f"Trainer: advanced {kind}") for kind in kinds),
            Option(Place.BLACKSMITH.value, "Blacksmith: new gear"),
            Option(Place.ARENA.value, "Arena: 1 more gear capacity"),
        )
        value = None if old is None else f"train-{old.trained}" if old.trained else old.place.value
        yield Field(name, _ORDINALS[number], "choice", value=value, options=options)
        at_forge = When(name, Place.BLACKSMITH.value)
        yield from self.gear_row(f"{name}_gear", "Gear equipped, if any", old.bought if old else None, at_forge)
        worn = gear_pick(hero, old.instead_of if old else None)
        yield from worn.one(f"{name}_instead_of", "In place of", When(f"{name}_gear"))

    def _gift(self, row: int, old: Gift | None) -> Iterator[Field]:
        name, heroes = f"gift{row + 1}", self.before.heroes
        seats = tuple(Option(str(seat), hero.name) for seat, hero in enumerate(heroes))
        worn, given = tuple(dict.fromkeys(item.name for hero in heroes for item in hero.gear)), When(name)
        label, after = ("Another card given", When(f"gift{row}")) if row else ("Card given", None)
        card, giver, taker = (old.card, str(old.giver), str(old.taker)) if old else (None, None, None)
        yield Field(name, label, "text", value=card, suggestions=worn, when=after)
        yield Field(f"{name}_to", "To", "choice", value=taker, options=seats, when=given)
        help = "Needed only if two heroes hold such a card."
        yield Field(f"{name}_from", "From", "choice", value=giver, options=seats, help=help, when=given)
        discard, label = old.instead_of if old else None, "Card discarded to make room"
        yield Field(f"{name}_instead_of", label, "text", value=discard, suggestions=worn, when=given)

    def _read(self, values: Values) -> Settlement:
        errands = tuple(tuple(self._errands_in(values, seat)) for seat in range(len(self.before.heroes)))
        gifts: tuple[Gift, ...] = ()
        for row in range(GIFT_ROWS):
            gifts += tuple(self._gift_in(values, f"gift{row + 1}", Settlement(self.old.quest, errands, gifts)))
        return Settlement(self.old.quest, errands, gifts, values["notes"])

    def _errands_in(self, values: Values, seat: int) -> Iterator[Errand]:
        hero = self.before.heroes[seat]
        for number, old in enumerate(self._errands(seat)):
            name = f"hero{seat}_action{number + 1}"
            action, bought = values[name], self.item_in(values, f"{name}_gear")
            worn = gear_pick(hero, old.instead_of if old else None).read(values, f"{name}_instead_of")
            if values[f"{name}_gear"] and action != Place.BLACKSMITH:
                self.fault(f"{name}_gear", f"{hero.name} gets gear only by a visit to the blacksmith.")
            elif worn and not values[f"{name}_gear"]:
                self.fault(f"{name}_instead_of", f"{hero.name} can take gear off only to equip another card.")
            elif action in (Place.BLACKSMITH, Place.ARENA):
                yield Errand(Place(action), bought=bought, instead_of=next(iter(worn), None))
            elif action:
                yield Errand(Place.TRAINER, ActionKind(action.removeprefix("train-")))

    def _gift_in(self, values: Values, name: str, so_far: Settlement) -> Iterator[Gift]:
        card, taker, giver = values[name], values[f"{name}_to"], values[f"{name}_from"]
        if not card:
            return
        heroes = reckon_one(self.before, so_far, self.pack).after.heroes
        holders = [seat for seat, hero in enumerate(heroes) if held(hero, card)]
        givers = [seat for seat in holders if str(seat) != taker and giver in ("", str(seat))]
        if not taker:
            self.fault(f"{name}_to", f"Say who is given {card}.")
        elif giver == taker or (not giver and holders and not givers):
            self.fault(f"{name}_to", f"{heroes[int(taker)].name} cannot give {card} to themselves.")
        elif not givers:
            self.fault(name, f"{f'{heroes[int(giver)].name} has no' if giver else 'No hero has'} {card} to give.")
        elif len(givers) > 1:
            self.fault(f"{name}_from", f"More than one hero has {card}. Say who gives it.")
        else:
            spelt = next(item.name for item in heroes[givers[0]].gear if same(item.name, card))
            discard = held(heroes[int(taker)], typed := values[f"{name}_instead_of"])
            if typed and discard is None:
                self.fault(f"{name}_instead_of", f"{heroes[int(taker)].name} has no {typed} to discard.")
            yield Gift(givers[0], spelt, int(taker), discard.name if discard else None)

    def blamed(self, breach: Breach) -> str:
        return "gift1" if breach.seat is None else f"hero{breach.seat}_action1"
