"""The beats of items that are equipped, used, dropped and picked up, and of curses that bite."""

from domain.games.butkintuch.content.schema import Kind, Pack
from domain.games.butkintuch.content.wording import item_gist
from domain.games.butkintuch.events import harm, items
from domain.games.butkintuch.rules.base import cell_piece
from domain.games.butkintuch.telling.causes import Cause, in_turn, is_followed, pawn_piece, toll_of
from domain.kernel.telling.beats import Beat, Feat, Motion, Weight


def described(pack: Pack, card: str) -> str:
    """Such as `Knife (a weapon: 3 damage)`."""
    item = pack.item[card]
    return f"{item.name} (a {item.kind}: {item_gist(item)})"


def equip_beat(cause: Cause, worn: items.ItemEquipped) -> Beat:
    pack, seat = cause.move.pack, worn.seat
    instead = f" in place of {pack.name_of(worn.replaced)}" if worn.replaced else ""
    text = (
        f"{cause.move.who(seat).does('equip')} {pack.name_of(worn.card)}{instead}: {item_gist(pack.item[worn.card])}."
    )
    shown = (Motion("appear", f"equipped:{worn.card}"),) if is_followed(cause.move, seat) else ()
    return Beat(text, touches=(seat,), pieces=(pawn_piece(seat),), motions=shown)


def use_beat(cause: Cause, use: items.ItemUsed) -> Beat:
    user, patient, toll = cause.move.who(use.seat), cause.move.who(use.target), toll_of(cause)
    uses, effects = f"{user.verb('use')} {cause.move.pack.name_of(use.card)}", [*toll.changes, *toll.fate]
    if use.seat == use.target:
        text = f"{user} {in_turn([uses, *effects])}."
    else:
        text = f"{user} {uses} on {patient}." + (f" {patient} {in_turn(effects)}." if effects else "")
    health = cause.after.archaeologists[use.target].health
    is_healed = health > cause.before.archaeologists[use.target].health
    if is_healed and not toll.fate:
        text = f"{text.removesuffix('.')}: {health} health now."
    is_news = toll.fate or is_healed or is_followed(cause.move, use.target)
    seats = tuple(dict.fromkeys((use.seat, use.target)))
    weight = toll.weight if is_news else Weight.ROUTINE
    return Beat(text + toll.sequel, weight, seats, (pawn_piece(use.target),), toll.motions, toll.feat)


def drop_beat(cause: Cause, drop: items.ItemDropped) -> Beat:
    text = f"{cause.move.who(drop.seat).does('drop')} {cause.move.pack.name_of(drop.card)}. Anybody may pick it up."
    return Beat(text, touches=(drop.seat,), pieces=(cell_piece(cause.after.archaeologists[drop.seat].place),))


def pick_up_beat(cause: Cause, taken: items.ItemPickedUp) -> Beat:
    pack, seat = cause.move.pack, taken.seat
    text = f"{cause.move.who(seat).does('pick')} up {described(pack, taken.card)}."
    weight = Weight.NOTABLE if is_followed(cause.move, seat) else Weight.ROUTINE
    is_curse = pack.item[taken.card].kind is Kind.CURSE
    shown = Motion("harm" if is_curse else "gain", pawn_piece(seat), "Cursed" if is_curse else "+1 card")
    return Beat(text, weight, (seat,), (pawn_piece(seat),), (shown,), Feat(seat, f"took {pack.name_of(taken.card)}"))


def bite_beat(cause: Cause, bite: harm.ConditionChanged) -> Beat:
    one, toll = cause.move.who(bite.seat), toll_of(cause)
    text = f"{one} {in_turn([*toll.changes, *toll.fate])}.{toll.sequel}"
    if bite.curse:
        text = f"The cursed {cause.move.pack.name_of(bite.curse)} stirs on a roll of {cause.before.turn.roll}. {text}"
    weight = toll.weight if toll.fate or is_followed(cause.move, bite.seat) else Weight.ROUTINE
    return Beat(text, weight, (bite.seat,), (pawn_piece(bite.seat),), toll.motions, toll.feat)
