"""The page behind the link at the foot of a mail. Scanners open links, so only a POST stops anything."""

from flask import Blueprint, render_template, request

from service.people import mail_stop

routes = Blueprint("mail_stop", __name__, url_prefix=mail_stop.PATH)


@routes.route("/<code>", methods=["GET", "POST"])
def page(code: str) -> str:
    """A mail program posts here with no cookie, and follows no redirect (RFC 8058)."""
    name, stopped = mail_stop.owner_of(code).name, request.method == "POST"
    if stopped:
        mail_stop.stop(code)
    return render_template("account/mail_stop.html", name=name, stopped=stopped)
