"""Tells a person that a game waits for them, once it has been still for a while. So live play sends nothing."""

import logging
from datetime import timedelta
from http.client import HTTPException

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from domain.games import RULESETS
from events.fold.game import Game
from events.store.game_lists import games_that_wait
from events.store.projections import milliseconds, read_game
from events.store.stored_ledger import Journal
from service.adapters import jobs, mail_and_webhooks
from service.adapters.database import connection, db, now
from service.adapters.models import Notice, Player, SiteValue
from service.errors import Invalid
from service.settings import current_settings

_OVERLAP_MILLISECONDS = 5_000
"""A change is stamped a little before it is committed, so each sweep looks again at the end of the last one."""
_SWEPT = "notices_swept"

logger = logging.getLogger(__name__)


def _occasion(game: Game, player: str) -> str | None:
    """Names what the game waits for from this person, so that each wait is told once."""
    if player not in game.awaited():
        return None
    if game.pending and player in game.must_agree():
        return f"proposal {game.pending.no}"
    if RULESETS[game.ruleset].variant(game.variant).logged:
        return None
    main = Journal(connection(), game).branch(game.main)
    waits = [wait for wait in game.waiting(game.tip) if not game.bot_level(wait)]
    mine = [wait for wait in waits if game.seats[game.decider(wait)].player == player]
    return f"turn {main.decision_id(min(mine, key=lambda wait: wait.since))}"


def sweep() -> None:
    """Add a job for each new wait in the games that have fallen still since the last sweep."""
    settings = current_settings()
    if settings.smtp_url is None and not settings.webhook_hosts:
        return
    try:
        _note_still_games(milliseconds(now() - timedelta(seconds=settings.notice_delay)))
        db.session.commit()
    except IntegrityError:
        db.session.rollback()


def _note_still_games(until: int) -> None:
    swept = db.session.get(SiteValue, _SWEPT)
    if swept is None:
        db.session.add(SiteValue(name=_SWEPT, value=str(until)))
        return
    since = int(swept.value) - _OVERLAP_MILLISECONDS
    for game in games_that_wait(connection(), since, until):
        swept.value = str(until)
        reachable = (Player.id.in_(game.awaited()), Player.email.is_not(None) | Player.webhook.is_not(None))
        for player in db.session.scalars(select(Player.id).where(*reachable)).all():
            occasion, last = _occasion(game, player), db.session.get(Notice, (game.id, player))
            if occasion and (last is None or last.occasion != occasion):
                db.session.merge(Notice(game_id=game.id, player_id=player, occasion=occasion))
                jobs.forget(game.id, jobs.Kind.NOTICE, player)
                jobs.add_for_each([game.id], jobs.Kind.NOTICE, subject=player)


def send_notice(game_id: str, player_id: str) -> None:
    """The job. It does nothing if the game no longer waits."""
    notice, player = db.session.get(Notice, (game_id, player_id)), db.session.get(Player, player_id)
    game = read_game(connection(), game_id)
    if notice is None or player is None or game is None:
        return
    if _occasion(game, player_id) != notice.occasion:
        # It is forgotten, so that it is told if it comes back, as after a restore from the archive.
        same = (Notice.game_id == game_id, Notice.player_id == player_id, Notice.occasion == notice.occasion)
        connection().execute(delete(Notice).where(*same))
        db.session.commit()
        return
    db.session.commit()  # No connection is held while another host is awaited.
    _deliver(game, player)


def _deliver(game: Game, player: Player) -> None:
    """It has failed only if none of the player's channels took it."""
    settings = current_settings()
    subject = "Your answer is needed" if player.id in game.must_agree() else "Your turn"
    url = settings.public_url and f"{settings.public_url}/games/{game.id}"
    message = mail_and_webhooks.Message(
        game.id, " ".join(f"{subject} in {game.title}".split()), f"{game.tip.caption}.", url
    )
    channels = {"e-mail": (mail_and_webhooks.mail, player.email), "webhook": (mail_and_webhooks.post, player.webhook)}
    used = {name: channel for name, channel in channels.items() if channel[1]}
    faults = []
    for name, (send, address) in used.items():
        try:
            send(settings, address or "", message)
        except (OSError, HTTPException, Invalid, ValueError) as error:
            logger.warning("A notice to player %s failed: %s", player.id, ascii(error)[:200])
            faults.append(
                f"your {name} {'did not answer in time' if isinstance(error, TimeoutError) else 'did not take it'}"
            )
    if faults and len(faults) == len(used):
        raise jobs.Failure(f"{', and '.join(faults)}.")
