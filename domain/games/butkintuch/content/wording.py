"""The rules of each card, in words."""

from domain.games.butkintuch.content.schema import Hazard, Item, Kind
from domain.kernel.words import capital, count, listed


def changes(health: int, sanity: int) -> str:
    """Such as `+4 health and −1 sanity`."""
    return listed(f"{signed(amount)} {what}" for amount, what in ((health, "health"), (sanity, "sanity")) if amount)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def item_gist(item: Item) -> str:
    """What it does, in a few words."""
    if item.kind is Kind.WEAPON:
        return f"{item.damage} damage" + (f", range {item.range}" if item.range else "")
    parts = [f"{signed(item.damage)} damage"] if item.damage else []
    if item.steps:
        parts.append(f"{signed(item.steps)} movement")
    if item.health or item.sanity:
        when = {0: "", 1: " on a movement roll of 1"}.get(item.bites_on, f" on a movement roll of 1–{item.bites_on}")
        parts.append(changes(item.health, item.sanity) + when)
    return ", ".join(parts)


def item_text(item: Item) -> tuple[str, ...]:
    reach = f"up to {count(item.range, 'tile')} away along a straight, open hallway" if item.range else "on your tile"
    use = {
        Kind.WEAPON: f"Equip it in place of any other weapon, to attack somebody {reach}.",
        Kind.BOOST: "It works while it is equipped, beside any weapon and other boosts.",
        Kind.REMEDY: f"Use it once, in your turn, on yourself{' or somebody on your tile' if item.shared else ''}.",
        Kind.CURSE: "It is always equipped, and cannot be dropped. Trade it, or force it on somebody on your tile.",
    }
    return f"{item_gist(item)}.", use[item.kind]


def hazard_harm(hazard: Hazard) -> str:
    harm = [changes(-hazard.health, -hazard.sanity)] if hazard.health or hazard.sanity else []
    return ", and ".join(harm + ["an unexplored space beside you caves in"] * hazard.cave_in)


def hazard_text(hazard: Hazard) -> tuple[str, ...]:
    if not hazard.escape:
        return (f"At once: {hazard_harm(hazard)}.",)
    return f"Roll {hazard.escape} or more to escape.", f"{capital(hazard_harm(hazard))} if you fail."
