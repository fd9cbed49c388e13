"""Which notices a player wants, and the hours in which they want none."""

import re
from collections.abc import Collection
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from service.adapters.database import db
from service.adapters.models import NoticeChoices
from service.errors import Invalid
from service.people.accounts import player
from service.people.outbox import Kind
from service.people.players import lock_player


class ShownChoices(Struct):
    kinds: list[Kind]
    quiet_from: str | None
    """Such as `22:00`. A notice that falls in the quiet hours waits for their end."""
    quiet_until: str | None
    zone: str
    by_mail: bool
    """False once the link at the foot of a mail has stopped them."""


def read_choices(caller: str) -> ShownChoices:
    address, kept = player(caller).email, kept_for(caller)
    kinds = [kind for kind in Kind if kind not in kept.unwanted.split()]
    by_mail = address is None or address != kept.stopped_address
    return ShownChoices(kinds, kept.quiet_from, kept.quiet_until, kept.zone, by_mail)


def change_choices(
    caller: str,
    kinds: Collection[str] | None = None,
    quiet_from: str | None = None,
    quiet_until: str | None = None,
    zone: str | None = None,
    by_mail: bool | None = None,
) -> ShownChoices:
    """None leaves a thing as it is, and empty times take the quiet hours away."""
    lock_player(caller)
    kept = kept_for(caller)
    start = kept.quiet_from if quiet_from is None else _time_of_day(quiet_from, "quiet_from")
    end = kept.quiet_until if quiet_until is None else _time_of_day(quiet_until, "quiet_until")
    if bool(start) != bool(end):
        raise Invalid("Quiet hours need a start and an end.", "quiet_until" if start else "quiet_from")
    if start and start == end:
        raise Invalid("Quiet hours cannot end when they start.", "quiet_until")
    if zone is not None and zone not in zones():
        raise Invalid("This is not a time zone such as Europe/Berlin.", "zone")
    kept.quiet_from, kept.quiet_until = start, end
    kept.zone = zone or kept.zone
    if kinds is not None:
        kept.unwanted = " ".join(kind for kind in Kind if kind not in kinds)
    if by_mail is not None:
        kept.stopped_address = None if by_mail else player(caller).email
    db.session.add(kept)
    db.session.commit()
    return read_choices(caller)


def remember_site(caller: str, url: str) -> None:
    """The address at which the player finds the site, for their links where the operator has named none."""
    lock_player(caller)
    kept = kept_for(caller)
    kept.site = url.rstrip("/")
    db.session.add(kept)
    db.session.commit()


def kept_for(player_id: str) -> NoticeChoices:
    """The defaults, if the player has chosen nothing."""
    return db.session.get(NoticeChoices, player_id) or NoticeChoices(player_id=player_id, unwanted="", zone="UTC")


def end_of_quiet(kept: NoticeChoices, moment: datetime) -> datetime | None:
    """None unless the moment is in the quiet hours."""
    if not (kept.quiet_from and kept.quiet_until):
        return None
    start, end = time.fromisoformat(kept.quiet_from), time.fromisoformat(kept.quiet_until)
    local = moment.astimezone(UTC if kept.zone == "UTC" else ZoneInfo(kept.zone))
    clock = local.time()
    if not (start <= clock < end if start < end else clock >= start or clock < end):
        return None
    day = local.date() + timedelta(days=clock >= end)
    return datetime.combine(day, end.replace(fold=local.fold), local.tzinfo)


@cache
def zones() -> tuple[str, ...]:
    return tuple(sorted({"UTC", *available_timezones()} - {"localtime"}))


def _time_of_day(typed: str, field: str) -> str | None:
    if typed and not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", typed):
        raise Invalid("This is not a time of day such as 22:00.", field)
    return typed or None
