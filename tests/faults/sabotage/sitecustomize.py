"""Breaks questlog on purpose, in every Python process that has this folder on its PYTHONPATH, as SABOTAGE says."""

import os
import threading


def early_answer():
    """A person's move is acknowledged first, and committed a moment later."""
    from service import table
    from service.database import db

    def commit_later(opened, commit=table.commit):
        if opened.caller is None:
            return commit(opened)
        opened.journal.save()
        session = db.session()
        db.session.registry.clear()
        return threading.Timer(0.02, _finish, [session]).start()

    table.commit = commit_later


def _finish(session):
    with session:
        session.commit()


def no_sweep():
    """A bot's turn whose message is lost is never queued again."""
    from service import tasks

    tasks.sweep = lambda: None


{"early-answer": early_answer, "no-sweep": no_sweep}[os.environ["SABOTAGE"]]()
