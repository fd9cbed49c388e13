"""Makes calls at the same instant, from real threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from typing import TypeVar

from tests.support.processes import PATIENCE

T = TypeVar("T")


def at_once(*calls: Callable[[], T]) -> list[T]:
    start = Barrier(len(calls), timeout=PATIENCE)

    def run(call: Callable[[], T]) -> T:
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
