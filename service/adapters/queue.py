"""The Celery queue, on Redis or on an embedded broker, and how work gets into it."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from celery import Celery
from flask import Flask, current_app
from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from service.errors import CannotStart
from service.settings import Settings

PLAY = "questlog.play"
NOTIFY = "questlog.notify"
WORK = "questlog.work"
BOTS = "bots"
LONG = "long"

logger = logging.getLogger(__name__)


def connect(app: Flask, settings: Settings) -> Celery:
    celery = Celery("questlog", set_as_current=False)
    celery.conf.update(
        task_default_queue=BOTS,
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_timeout=1,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        worker_cancel_long_running_tasks_on_connection_loss=True,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    if settings.redis_url:
        celery.conf.broker_url = settings.redis_url
        celery.conf.broker_transport_options = {"socket_connect_timeout": 1, "socket_timeout": 5}
    else:
        _open_embedded_broker(celery, settings.broker_file)
    app.extensions["celery"] = celery
    return celery


def wake_bots(game_id: str, branch_id: int) -> None:
    send(PLAY, game_id, branch_id)


def call_to_work() -> None:
    send(WORK, queue=LONG)


def send(task: str, *arguments: object, queue: str = BOTS) -> None:
    """Call after the commit. What was saved is safe whatever happens here, and a sweep makes up for a lost message."""
    celery: Celery = current_app.extensions["celery"]
    try:
        with celery.producer_or_acquire() as producer:
            producer.connection.ensure_connection(max_retries=0)
            celery.send_task(task, arguments, producer=producer, queue=queue)
    except Exception as error:
        logger.warning("Could not queue %s, which the sweep will make up for: %s", task, error)


def prune_embedded_broker(file: Path) -> None:
    """The transport never removes what it has delivered, and slows down as that piles up."""
    with closing(sqlite3.connect(file, timeout=5)) as broker, broker:
        broker.execute("DELETE FROM kombu_message WHERE NOT visible")


def _open_embedded_broker(celery: Celery, file: Path) -> None:
    from kombu.transport.sqlalchemy import Transport

    # The transport's options refuse this setting.
    Transport.polling_interval = 0.05
    celery.conf.broker_url = "sqla+" + URL.create("sqlite", database=str(file)).render_as_string()
    # Processes that start together race to create the tables, and the loser finds them there on its next try.
    for tries_left in reversed(range(5)):
        try:
            with closing(sqlite3.connect(file, timeout=5)) as broker:
                broker.execute("PRAGMA journal_mode = WAL")
            with celery.connection_for_write() as transport:
                for name in (BOTS, LONG):
                    transport.default_channel.queue_declare(name)
            return
        except (sqlite3.Error, DBAPIError) as error:
            if not tries_left:
                cause = str(error).partition("\n")[0]
                raise CannotStart(f"Cannot use {file}: {cause}. It holds no game, and can be deleted.") from None
