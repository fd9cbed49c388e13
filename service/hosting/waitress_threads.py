"""The threads that answer requests under `questlog serve`."""

import logging
import threading
from collections import deque
from queue import SimpleQueue
from typing import Protocol

logger = logging.getLogger(__name__)


class Task(Protocol):
    def service(self) -> None: ...

    def cancel(self) -> None: ...


class Threads:
    """Stands in for waitress's dispatcher, which starts every thread at once and takes them all in turn.

    Here a thread is started when it is needed, and the one that rested last goes first, since its memory is still in
    the processor's cache.
    """

    def __init__(self, most: int) -> None:
        self._most, self._busy = most, 0
        self._changed = threading.Condition(threading.Lock())
        self._resting: list[SimpleQueue[Task]] = []
        self._waiting: deque[Task] = deque()

    def add_task(self, task: Task) -> None:
        with self._changed:
            if self._busy == self._most:
                self._waiting.append(task)
                return
            if self._resting:
                self._resting.pop().put(task)
            else:
                threading.Thread(target=self._work, args=(task,), name="request", daemon=True).start()
            self._busy += 1

    def shutdown(self, timeout: float = 5) -> None:
        """Drop the requests that have not begun, and give the others so many seconds to end."""
        with self._changed:
            while self._waiting:
                self._waiting.pop().cancel()
            self._changed.wait_for(lambda: not self._busy, timeout)

    def _work(self, task: Task) -> None:
        inbox: SimpleQueue[Task] = SimpleQueue()
        while True:
            try:
                task.service()
            except BaseException:
                logger.exception("A request failed outside the site.")
            del task
            with self._changed:
                if self._waiting:
                    inbox.put(self._waiting.popleft())
                else:
                    self._resting.append(inbox)
                    self._busy -= 1
                    self._changed.notify()
            task = inbox.get()
