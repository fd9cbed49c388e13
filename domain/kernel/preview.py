"""A pack's cards as any game shows them to their author, and how two versions of a pack differ."""

from collections.abc import Sequence

from msgspec import Struct


class Fact(Struct, frozen=True):
    label: str
    value: str


class CardPreview(Struct, frozen=True):
    id: str
    """Unique in the pack, and the same in all its versions."""
    kind: str
    """The heading that it stands under, such as `Enemies`."""
    name: str
    facts: tuple[Fact, ...] = ()
    text: tuple[str, ...] = ()
    """Its rules, a line for each."""
    tags: tuple[str, ...] = ()
    flavour: str = ""
    icon: str | None = None


class Revision(Struct, frozen=True):
    before: CardPreview
    after: CardPreview


class Changes(Struct, frozen=True):
    added: tuple[CardPreview, ...]
    changed: tuple[Revision, ...]
    removed: tuple[CardPreview, ...]

    def sentences(self) -> tuple[str, ...]:
        groups = {"Adds": self.added, "Changes": [one.after for one in self.changed], "Removes": self.removed}
        told = tuple(f"{verb} {named(cards)}." for verb, cards in groups.items() if cards)
        return told or ("No card reads differently.",)


def changes_between(old: Sequence[CardPreview], new: Sequence[CardPreview]) -> Changes:
    before, after = {card.id: card for card in old}, {card.id: card for card in new}
    return Changes(
        tuple(card for card in new if card.id not in before),
        tuple(Revision(before[card.id], card) for card in new if before.get(card.id, card) != card),
        tuple(card for card in old if card.id not in after),
    )


def named(cards: Sequence[CardPreview], most: int = 4) -> str:
    """Such as `Rat, Bat, Cat and 12 more`."""
    names = [card.name for card in cards]
    *first, last = names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"]
    return f"{', '.join(first)} and {last}" if first else last
