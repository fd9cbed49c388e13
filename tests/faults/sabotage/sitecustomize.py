"""Breaks questlog on purpose, in every Python process that has this folder on its PYTHONPATH, as SABOTAGE says."""

import os
import threading


def early_answer():
    """A person's move is acknowledged first, and committed a moment later."""
    from flask import current_app, request

    from service.adapters.database import db
    from service.play import table

    commit = table.commit

    def commit_later(opened):
        if opened.caller is None or not request.path.endswith("/moves"):
            return commit(opened)
        session = db.session()
        db.session.registry.clear()
        return threading.Timer(0.02, finish, [current_app.app_context(), session, opened]).start()

    def finish(context, session, opened):
        with context:
            db.session.registry.set(session)
            commit(opened)

    table.commit = commit_later


def no_sweep():
    """A bot's turn whose message is lost is never queued again."""
    from service.hosting import tasks

    tasks.sweep = lambda: None


{"early-answer": early_answer, "no-sweep": no_sweep}[os.environ["SABOTAGE"]]()
