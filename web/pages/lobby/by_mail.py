"""The pages that a mail leads to: confirming an address, and resetting a password."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service import limits
from service.errors import NotFound, Refusal
from service.people import accounts, email_addresses, mailed_links, password_reset
from service.people.email_addresses import CONFIRMATION
from service.people.password_reset import RESET
from service.settings import current_settings
from web.pages.lobby.sign_in import enter
from web.pages.shell.forms import refused
from web.pages.shell.identity import device, watcher
from web.streams import address

routes = Blueprint("by_mail", __name__)


@routes.get(CONFIRMATION.path)
def pasted_confirmation() -> ResponseReturnValue:
    return redirect(url_for(".confirmation", code=_pasted() or "none"), 303)


@routes.get(f"{CONFIRMATION.path}/<code>")
def confirmation(code: str, refusal: Refusal | None = None) -> str:
    owner = mailed_links.owner(CONFIRMATION, code)
    named = email_addresses.unconfirmed(owner)
    return render_template("account/confirm_email.html", owner=owner, address=named, refusal=refusal)


@routes.post(f"{CONFIRMATION.path}/<code>")
def confirm(code: str) -> ResponseReturnValue:
    try:
        owner = email_addresses.confirm(code, request.form.get("password", ""))
    except Refusal as refusal:
        return refused(confirmation(code, refusal), refusal)
    flash(
        "Your e-mail address is confirmed." if owner.email_confirmed else "This address now gets your notices.", "good"
    )
    return redirect(url_for("account.page" if owner.id == watcher() else "home.page"), 303)


@routes.route(f"{email_addresses.DISOWN_PATH}/<code>", methods=["GET", "POST"])
def disown(code: str) -> str:
    """A mail program posts here with no cookie, and follows no redirect (RFC 8058)."""
    named, done = email_addresses.unconfirmed(mailed_links.owner(CONFIRMATION, code)), request.method == "POST"
    if done:
        email_addresses.disown(code)
    return render_template("account/disown_email.html", address=named, done=done)


@routes.get(RESET.path)
def forgotten() -> ResponseReturnValue:
    return redirect(url_for(".reset_form", code=code), 303) if (code := _pasted()) else _forgotten()


@routes.post(RESET.path)
def ask_for_reset() -> ResponseReturnValue:
    try:
        password_reset.ask(request.form.get("login", ""), address())
    except Refusal as refusal:
        return refused(_forgotten(refusal), refusal)
    return redirect(url_for(".forgotten", sent=1), 303)


@routes.get(f"{RESET.path}/<code>")
def reset_form(code: str, refusal: Refusal | None = None) -> ResponseReturnValue:
    try:
        owner = mailed_links.owner(RESET, code)
    except NotFound as gone:
        return refused(_forgotten(gone), gone)
    here = watcher()
    page = render_template(
        "account/reset_password.html",
        owner=owner,
        at_risk=accounts.games_at_risk(here) if here and here != owner.id else 0,
        shortest_password=limits.PASSWORD_LENGTH[0],
        refusal=refusal,
    )
    return refused(page, refusal) if refusal else page


@routes.post(f"{RESET.path}/<code>")
def reset(code: str) -> ResponseReturnValue:
    password, login = request.form.get("password", ""), request.form.get("login", "")
    try:
        player, token = password_reset.reset(code, password, "browser", device(), login)
    except Refusal as refusal:
        return reset_form(code, refusal)
    onward = enter(player, token)
    flash("Your password is saved, and your other devices are signed out.", "good")
    return onward


def _pasted() -> str:
    return "".join(sign for sign in request.args.get("code", "") if sign.isalnum() or sign in "-_")


def _forgotten(refusal: Refusal | None = None) -> str:
    minutes = RESET.lifetime.seconds // 60
    return render_template("account/forgotten.html", settings=current_settings(), minutes=minutes, refusal=refusal)
