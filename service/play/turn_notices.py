"""Tells a person that a game waits for them, once it has been still for a while. So live play sends nothing."""

import logging
from datetime import timedelta
from http.client import HTTPException

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError

from domain.games import RULESETS
from events.fold.game import Game
from events.store.projections import milliseconds, read_game
from events.store.schema import games
from events.store.stored_ledger import Journal
from service.adapters import mail_and_webhooks, queue
from service.adapters.database import connection, db, now
from service.adapters.models import Notice, Player, SiteValue
from service.errors import Invalid
from service.settings import current_settings

RETRY_AFTER = timedelta(minutes=5)
TRIES = 4
_AT_ONCE = 200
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
    """Note the games that have fallen still since the last sweep, and queue every notice that is due."""
    settings = current_settings()
    if settings.smtp_url is None and not settings.webhook_hosts:
        return
    try:
        _note_still_games(milliseconds(now() - timedelta(seconds=settings.notice_delay)))
        db.session.commit()
    except IntegrityError:
        db.session.rollback()
    moment = milliseconds(now())
    for game_id, player, due in db.session.execute(
        select(Notice.game_id, Notice.player_id, Notice.due).where(Notice.due <= moment).limit(_AT_ONCE)
    ).all():
        unclaimed = (Notice.game_id == game_id, Notice.player_id == player, Notice.due == due)
        later = update(Notice).where(*unclaimed).values(due=milliseconds(now() + RETRY_AFTER))
        claimed = connection().execute(later).rowcount
        db.session.commit()
        if claimed:
            queue.send(queue.NOTIFY, game_id, player)


def _note_still_games(until: int) -> None:
    swept = db.session.get(SiteValue, _SWEPT)
    if swept is None:
        db.session.add(SiteValue(name=_SWEPT, value=str(until)))
        return
    since = int(swept.value) - _OVERLAP_MILLISECONDS
    still = select(games.c.id).where(games.c.updated > since, games.c.updated <= until, games.c.awaited != "")
    for game_id in db.session.scalars(still).all():
        swept.value = str(until)
        if (game := read_game(connection(), game_id)) is None or milliseconds(game.updated) > until:
            continue
        reachable = (Player.id.in_(game.awaited()), Player.email.is_not(None) | Player.webhook.is_not(None))
        for player in db.session.scalars(select(Player.id).where(*reachable)).all():
            occasion, last = _occasion(game, player), db.session.get(Notice, (game_id, player))
            if occasion and (last is None or last.occasion != occasion):
                db.session.merge(Notice(game_id=game_id, player_id=player, occasion=occasion, due=until, tries=0))


def notify(game_id: str, player_id: str) -> None:
    """The task. It does nothing if the notice has gone out, or the game no longer waits."""
    notice, player = db.session.get(Notice, (game_id, player_id)), db.session.get(Player, player_id)
    game = read_game(connection(), game_id)
    if notice is None or notice.due is None or player is None or game is None:
        return
    still_waits = _occasion(game, player_id) == notice.occasion
    same = (Notice.game_id == game_id, Notice.player_id == player_id, Notice.occasion == notice.occasion)
    db.session.commit()
    if not still_waits:
        # It is forgotten, so that it is told if it comes back, as after a restore from the archive.
        connection().execute(delete(Notice).where(*same))
    else:
        done = _deliver(game, player) or notice.tries + 1 >= TRIES
        connection().execute(
            update(Notice).where(*same).values(tries=notice.tries + 1, due=None if done else Notice.due)
        )
    db.session.commit()


def _deliver(game: Game, player: Player) -> bool:
    """Whether any of the player's channels took it."""
    settings, sent = current_settings(), False
    subject = "Your answer is needed" if player.id in game.must_agree() else "Your turn"
    url = settings.public_url and f"{settings.public_url}/games/{game.id}"
    message = mail_and_webhooks.Message(
        game.id, " ".join(f"{subject} in {game.title}".split()), f"{game.tip.caption}.", url
    )
    for send, address in ((mail_and_webhooks.mail, player.email), (mail_and_webhooks.post, player.webhook)):
        try:
            if address:
                send(settings, address, message)
                sent = True
        except (OSError, HTTPException, Invalid, ValueError) as error:
            logger.warning("A notice to player %s failed: %s", player.id, ascii(error)[:200])
    return sent
