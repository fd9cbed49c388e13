"""The threads of `questlog serve`."""

import threading

from service.hosting.waitress_threads import Threads
from tests.support.processes import PATIENCE, wait_until


class Request:
    def __init__(self, *, held=False, fails=False):
        self.thread, self.cancelled, self.fails = None, False, fails
        self.begun, self.may_end = threading.Event(), threading.Event()
        if not held:
            self.may_end.set()

    def service(self):
        self.thread = threading.current_thread()
        self.begun.set()
        self.may_end.wait(PATIENCE)
        if self.fails:
            raise SystemExit

    def cancel(self):
        self.cancelled = True


def begin(threads, request):
    threads.add_task(request)
    assert request.begun.wait(PATIENCE)
    return request


def test_the_thread_that_rested_last_answers_next():
    threads = Threads(3)
    first, second = (begin(threads, Request(held=True)) for _ in range(2))
    second.may_end.set()
    wait_until(lambda: threads._busy == 1, "the second request to end")
    first.may_end.set()
    threads.shutdown(PATIENCE)

    assert first.thread is not second.thread
    assert begin(threads, Request()).thread is first.thread


def test_requests_wait_in_order_while_every_thread_is_busy():
    threads, earlier, later = Threads(1), Request(held=True), Request()
    busy = begin(threads, Request(held=True))
    threads.add_task(earlier)
    threads.add_task(later)

    busy.may_end.set()
    assert earlier.begun.wait(PATIENCE)
    assert not later.begun.is_set()
    earlier.may_end.set()
    assert later.begun.wait(PATIENCE)
    assert busy.thread is earlier.thread is later.thread


def test_a_request_that_fails_costs_no_thread():
    threads = Threads(1)
    failed = begin(threads, Request(fails=True))

    assert begin(threads, Request()).thread is failed.thread


def test_a_shutdown_drops_only_the_requests_that_have_not_begun():
    threads, waiting = Threads(1), Request()
    busy = begin(threads, Request(held=True))
    threads.add_task(waiting)

    threads.shutdown(0)
    busy.may_end.set()
    threads.shutdown(PATIENCE)

    assert (busy.cancelled, waiting.cancelled, waiting.thread) == (False, True, None)
