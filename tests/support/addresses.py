"""E-mail addresses for tests: one that is confirmed already, and the codes that mails carry."""

import re

from service.adapters import jobs
from service.adapters.database import db
from service.adapters.models import Player
from service.hosting import tasks


def give_email(app, guest, address: str, confirmed: bool = True) -> None:
    """With `confirmed` false it is an address that was stored before addresses were confirmed."""
    with app.app_context():
        player = db.session.get_one(Player, guest.id)
        player.email, player.email_confirmed = address, confirmed
        db.session.commit()


def send_mail(app) -> None:
    """A worker's round of sending, in process."""
    with app.app_context():
        while tasks.do_job(jobs.OUTSIDE):
            pass


def code_in(letter) -> str:
    return re.search(r"(?:^|/)([\w-]{32})\s*$", letter.get_content(), re.MULTILINE)[1]
