"""Runs one Celery worker, with its long jobs and its chores beside it."""

import logging
import os
import signal
import sys
import threading
import time
import warnings
from contextlib import suppress
from queue import Empty

from celery.exceptions import SecurityWarning
from flask import Flask

from service.adapters import queue
from service.hosting import tasks
from service.settings import Settings

_CHORES_EVERY_SECONDS = 1.0
_SWITCH_SECONDS = 0.0002
"""A quick bot waits this long for a search to let go of the interpreter, after each of its many queries."""

logger = logging.getLogger(__name__)


def run_worker(app: Flask, settings: Settings, *, supervised: bool = False) -> None:
    threading.Thread(target=_do_chores, args=(app, settings), name="chores", daemon=True).start()
    sys.setswitchinterval(_SWITCH_SECONDS)
    threading.Thread(target=_do_long_jobs, args=(app,), name="long jobs", daemon=True).start()
    if supervised:
        threading.Thread(target=_stop_with_parent, name="parent", daemon=True).start()
    # Celery warns of running as root, as containers do, and advises a flag that questlog lacks. It takes only JSON.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    options = ["--pool=solo", "--loglevel=WARNING", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.extensions["celery"].worker_main(["--quiet", "worker", f"--queues={queue.BOTS}", *options])


def _do_long_jobs(app: Flask) -> None:
    """Serves the long queue. A second Celery worker cannot share this process, and its own would take 100 MB more."""
    celery, worked = app.extensions["celery"], False
    while True:
        try:
            with celery.connection_for_read() as broker, broker.SimpleQueue(queue.LONG, no_ack=True) as calls:
                while True:
                    # A call can be lost, so it looks for a job without one too.
                    with suppress(Empty):
                        calls.get(timeout=0.05 if worked else _CHORES_EVERY_SECONDS)
                    worked = celery.tasks[queue.WORK].run()
        except Exception as error:
            logger.warning("Long jobs are held up, and will go on: %s", str(error).partition("\n")[0])
            time.sleep(_CHORES_EVERY_SECONDS)


def _do_chores(app: Flask, settings: Settings) -> None:
    while True:
        try:
            with app.app_context():
                tasks.sweep()
            if not settings.redis_url:
                queue.prune_embedded_broker(settings.broker_file)
        except Exception as error:
            logger.warning("The sweep failed, and will run again: %s", str(error).partition("\n")[0])
        time.sleep(_CHORES_EVERY_SECONDS)


def _stop_with_parent() -> None:
    """`serve` holds the other end of standard input, so it closes however `serve` ends."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    signal.raise_signal(signal.SIGTERM)
    time.sleep(5)
    os._exit(1)
