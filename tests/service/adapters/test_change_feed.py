"""Hubs hear of each other's changes through Redis."""

from service.adapters.change_feed import Hub
from tests.support.processes import PATIENCE
from tests.support.site import on_redis


@on_redis
def test_a_change_wakes_other_processes_followers_and_its_own_only_once(app, settings, monkeypatch):
    monkeypatch.setattr(Hub, "_wake_those_behind", lambda *_: None)
    here, there = Hub(app, settings), Hub(app, settings)
    here._start = lambda _: None  # Its listener wakes everybody as it subscribes, so both must be there by then.
    own, other = here.follow("ours", "Ada"), here.follow("theirs", "Ada")
    Hub._start(here, here._watch_redis)
    assert own.woken.wait(PATIENCE)
    assert other.woken.wait(PATIENCE)
    other.woken.clear()
    woken = []
    monkeypatch.setattr(own.woken, "set", lambda: woken.append("ours"))

    here.announce("ours")
    there.announce("theirs")

    assert other.woken.wait(PATIENCE)
    assert woken == ["ours"]
    here.close()
