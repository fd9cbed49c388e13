"""An archaeologist orders what `standard` is after: the treasure, the way home with it, or whoever else has it."""

from benchmarks.correspondents import Look, Wishes
from domain.kernel.orders import MOST_ORDERS


def plan(look: Look) -> Wishes:
    is_sane = look.known.archaeologists[look.seat].sanity
    aims = ("home", f"attack:{look.known.carrier}", "treasure") if is_sane else ("explore",)
    return Wishes([aim for aim in aims if aim in look.offered][:1] * MOST_ORDERS)
