"""The Celery queue, on Redis or on an embedded broker, and how work gets into it."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from celery import Celery
from flask import Flask, current_app
from sqlalchemy import URL, create_engine

from service.settings import Settings

PLAY = "questlog.play"
BOTS = "bots"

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
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    if settings.redis_url:
        celery.conf.broker_url = settings.redis_url
        celery.conf.broker_transport_options = {"socket_connect_timeout": 1, "socket_timeout": 5}
    else:
        celery.conf.broker_url = "sqla+" + _embedded_broker(settings.broker_file)
    app.extensions["celery"] = celery
    return celery


def wake_bots(game_id: str, branch_id: int) -> None:
    """Call after the commit. The move is safe whatever happens here, and the sweep makes up for a lost message."""
    celery: Celery = current_app.extensions["celery"]
    try:
        with celery.producer_or_acquire() as producer:
            producer.connection.ensure_connection(max_retries=0)
            celery.send_task(PLAY, (game_id, branch_id), producer=producer)
    except Exception as error:
        logger.warning("Could not queue a bot's turn, which the sweep will find: %s", error)


def prune_embedded_broker(file: Path) -> None:
    """The transport never removes what it has delivered, and slows down as that piles up."""
    with closing(sqlite3.connect(file, timeout=5)) as broker, broker:
        broker.execute("DELETE FROM kombu_message WHERE NOT visible")


def _embedded_broker(file: Path) -> str:
    from kombu.transport.sqlalchemy import Transport, metadata

    # The transport's options refuse this setting.
    Transport.polling_interval = 0.05
    url = URL.create("sqlite", database=str(file))
    engine = create_engine(url, connect_args={"timeout": 30})
    with engine.begin() as broker:
        broker.exec_driver_sql("PRAGMA journal_mode = WAL")
        # Left to the transport, two processes that start together would both create the tables.
        broker.exec_driver_sql("BEGIN IMMEDIATE")
        _declare_tables()
        metadata.create_all(broker)
    engine.dispose()
    return url.render_as_string()


def _declare_tables() -> None:
    """The transport declares its tables only when a channel first asks for them."""
    from kombu.transport.sqlalchemy import Channel

    channel = Channel.__new__(Channel)
    channel._configure_entity_tablenames({})
    _ = channel.queue_cls, channel.message_cls
