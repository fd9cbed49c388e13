"""Starting a game: with one click beside bots, or through the whole form."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from domain.games import RULESETS
from domain.kernel.bots import LEVELS
from domain.kernel.ruleset import Role, Ruleset
from service import games
from service.errors import Refusal
from service.games import NewGame, WantedSeat
from web.pages import home
from web.pages.forms import read, refused
from web.pages.identity import caller_or_guest
from web.pages.links import game_url

routes = Blueprint("starting", __name__)

SOLO_SEATS = 3
NOBODY = "nobody"


class NewGameForm(Schema):
    variant = fields.String()
    title = fields.String()
    visibility = fields.String(validate=OneOf(["private", "link"]))
    seed = fields.Integer(error_messages={"invalid": "Use a whole number, or leave it empty."})


@dataclass(frozen=True)
class SeatRow:
    holder: str
    """`me`, `open`, `nobody`, or `bot:` and a level."""
    role: str

    @property
    def wanted(self) -> WantedSeat:
        kind, _, level = self.holder.partition(":")
        return WantedSeat(kind, level or None)


@routes.post("/games/solo")
def solo() -> ResponseReturnValue:
    try:
        ruleset = _chosen_ruleset()
        return _start(ruleset, _suggested_rows(ruleset))
    except Refusal as refusal:
        return refused(home.page(refusal), refusal)


@routes.get("/games/new")
def form() -> str:
    ruleset = _chosen_ruleset()
    return _form(ruleset, _suggested_rows(ruleset))


@routes.post("/games/new")
def create() -> ResponseReturnValue:
    ruleset = _chosen_ruleset()
    sent = request.form
    rows = [SeatRow(sent.get(f"seat-{n}", NOBODY), sent.get(f"role-{n}", "")) for n in range(_most_seats(ruleset))]
    try:
        return _start(ruleset, rows, **read(NewGameForm(), sent))
    except Refusal as refusal:
        return refused(_form(ruleset, rows, refusal), refusal)


def _start(ruleset: Ruleset[Any, Any], rows: list[SeatRow], **choices: Any) -> ResponseReturnValue:
    taken = [row for row in rows if row.holder != NOBODY]
    options: dict[str, object] = {}
    if ruleset.role_option and any(row.role for row in taken):
        options[ruleset.role_option] = [row.role for row in taken]
    wanted = NewGame(ruleset.id, [row.wanted for row in taken], options=options, **choices)
    return redirect(game_url("table.page", games.create_game(caller_or_guest(), wanted)), 303)


def _form(ruleset: Ruleset[Any, Any], rows: list[SeatRow], refusal: Refusal | None = None) -> str:
    holders = [("me", "Me, on this device"), ("open", "A friend, by invite")]
    holders += [(f"bot:{level}", f"{level.capitalize()} bot") for level in LEVELS]
    return render_template(
        "new_game.html",
        rulesets=list(RULESETS.values()),
        ruleset=ruleset,
        roles=_roles(ruleset),
        rows=rows,
        holders=[*holders, (NOBODY, "Nobody")],
        refusal=refusal,
    )


def _chosen_ruleset() -> Ruleset[Any, Any]:
    return games.ruleset_named(request.values.get("ruleset") or next(iter(RULESETS), ""))


def _suggested_rows(ruleset: Ruleset[Any, Any]) -> list[SeatRow]:
    """The visitor beside standard bots, each with a role of their own."""
    fewest, most = ruleset.variants[0].seats
    bots = max(fewest, min(most, SOLO_SEATS)) - 1
    holders = ["me", *["bot:standard"] * bots, *[NOBODY] * (_most_seats(ruleset) - bots - 1)]
    roles = [role.id for role in _roles(ruleset)] or [""]
    return [SeatRow(holder, roles[number % len(roles)]) for number, holder in enumerate(holders)]


def _roles(ruleset: Ruleset[Any, Any]) -> tuple[Role, ...]:
    return ruleset.roles(ruleset.starter_pack()) if ruleset.role_option else ()


def _most_seats(ruleset: Ruleset[Any, Any]) -> int:
    return max(variant.seats[1] for variant in ruleset.variants)
