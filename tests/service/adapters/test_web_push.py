"""Web Push, against a push service on loopback."""

import json
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256

from service.adapters import jobs, web_push
from service.adapters.database import db
from service.adapters.push_services import checked_endpoint
from service.adapters.web_push import Push
from service.errors import Invalid
from tests.support.api import body
from tests.support.push_service import from_base64, running_push_service
from tests.support.site import on_both_databases
from web.app import create_app

TURN = Push("Zoë, your turn in The Bell", "Ana killed a rat.", "/games/bell", "bell")


@pytest.fixture
def service():
    with running_push_service() as mock:
        yield mock


@pytest.fixture
def settings(settings, service):
    return replace(settings, push_hosts=(service.host,), public_url="https://games.example:8443")


@pytest.fixture
def phone(guest, service):
    return subscribed(guest, service.device())


@pytest.fixture
def send(app, guest):
    def to_guest(push=TURN):
        with app.app_context():
            return web_push.send(guest.id, push)

    return to_guest


def subscribed(guest, device):
    body(guest.post("/me/push", device.subscription), 201)
    return device


def state(guest):
    return body(guest.request("GET", "/me/push"))


def test_a_push_decrypts_to_its_text_and_is_signed_with_the_sites_key(guest, phone, service, send):
    assert send() == 1

    assert phone.received == [{"title": TURN.title, "body": TURN.text, "url": "/games/bell", "tag": "bell"}]
    (headers,) = phone.requests
    assert (headers["Content-Encoding"], int(headers["TTL"]) >= 86_400) == ("aes128gcm", True)
    vapid = dict(part.strip().split("=") for part in headers["Authorization"].removeprefix("vapid ").split(","))
    assert vapid["k"] == state(guest)["key"]
    signed, _, signature = vapid["t"].rpartition(".")
    raw = from_base64(signature)
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), from_base64(vapid["k"])).verify(
        encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])), signed.encode(), ec.ECDSA(SHA256())
    )
    claims = json.loads(from_base64(signed.partition(".")[2]))
    assert (claims["aud"], claims["sub"]) == (f"http://{service.host}", "https://games.example:8443")
    assert 0 < claims["exp"] - time.time() <= 86_400


def test_another_process_signs_with_the_same_key(guest, phone, settings):
    with create_app(settings).app_context():
        web_push.send(guest.id, TURN)
        db.engine.dispose()

    assert phone.requests[0]["Authorization"].endswith(state(guest)["key"])


def test_the_longest_text_fits_in_a_push(phone, send):
    assert send(replace(TURN, title="\x01" * 500, text="\x01" * 5_000)) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_gone_subscription_is_dropped(guest, phone, service, send, status):
    laptop = subscribed(guest, service.device())
    phone.answer = status, {}

    assert (send(), send()) == (1, 1)

    assert (len(phone.requests), len(laptop.received), state(guest)["subscriptions"]) == (1, 2, 1)


@pytest.mark.parametrize("as_date", [False, True])
def test_a_busy_service_is_left_alone_for_as_long_as_it_asks(app, guest, phone, service, send, wait, as_date):
    laptop, push = subscribed(guest, service.device()), replace(TURN, occasion="turn 7")
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    phone.answer = 429, {"Retry-After": in_an_hour if as_date else "3600"}
    with app.app_context():
        jobs.add_for_each(["bell"], jobs.Kind.NOTICE, subject=guest.id)
        job = jobs.take(review_first=False, kinds=jobs.OUTSIDE)
        with pytest.raises(jobs.Failure) as failed:
            web_push.send(guest.id, push)
        jobs.fail(job, failed.value)
        db.session.commit()
        phone.answer = 201, {}

        wait(minutes=59)
        assert not jobs.is_any_due(jobs.OUTSIDE)
        with pytest.raises(jobs.Failure):
            web_push.send(guest.id, push)
        assert len(phone.requests) == 1

        wait(minutes=2)
        assert jobs.is_any_due(jobs.OUTSIDE)
    assert send(push) == 2
    assert (len(phone.received), len(laptop.received)) == (1, 1)


def test_no_redirect_is_followed(phone, service, send):
    elsewhere = service.device()
    phone.answer = 307, {"Location": elsewhere.subscription["endpoint"]}

    with pytest.raises(jobs.Failure):
        send()

    assert elsewhere.requests == []


def test_a_host_that_is_no_longer_allowed_gets_nothing(app, phone, send, settings):
    app.extensions["settings"] = replace(settings, push_hosts=())

    assert (send(), phone.requests) == (0, [])


@pytest.mark.parametrize(
    "host",
    ["fcm.googleapis.com", "updates.push.services.mozilla.com", "web.push.apple.com", "wns2-by3p.notify.windows.com"],
)
def test_the_guard_knows_each_browsers_service_and_nothing_that_only_looks_like_it(settings, host):
    """It checks the text alone, and connects to nothing."""
    assert checked_endpoint(settings, f"https://{host}/w/?token=a%2b").hostname == host
    for endpoint in (
        f"http://{host}/",
        f"https://{host}:8443/",
        f"https://{host}.example/",
        f"https://{host}@other.example/",
        f"https://other.example\\@{host}/",
        f"https://other.example/{host}",
        f"https://other.example#.{host}",
        f"https://{host}/a\r\nb",
        f"https://{host}/{'a' * 3_000}",
        f"https://not{host.partition('.')[2]}/",
        f"https://[{host}/",
    ):
        with pytest.raises(Invalid):
            checked_endpoint(settings, endpoint)


def test_a_subscription_needs_an_allowed_host_and_real_keys(guest, service):
    good = service.device().subscription
    assert "endpoint" in body(guest.post("/me/push", good | {"endpoint": "https://push.example/1"}), 422)["errors"]
    for wrong in ({"p256dh": "B" + "A" * 86}, {"p256dh": "é"}, {"auth": "AAAA"}, {"auth": ""}):
        assert "keys" in body(guest.post("/me/push", good | {"keys": good["keys"] | wrong}), 422)["errors"]
    assert state(guest)["subscriptions"] == 0


@on_both_databases
def test_the_oldest_of_eleven_subscriptions_makes_room(guest, service, send):
    devices = [subscribed(guest, service.device()) for _ in range(11)]
    subscribed(guest, devices[-1])

    send()

    assert [len(device.received) for device in devices] == [0, *[1] * 10]


def test_a_browser_belongs_to_whoever_subscribed_it_last_and_only_they_end_it(guest, friend, phone):
    subscribed(friend, phone)
    which = {"endpoint": phone.subscription["endpoint"]}

    guest.request("DELETE", "/me/push", params=which)
    assert (state(guest)["subscriptions"], state(friend)["subscriptions"]) == (0, 1)

    assert friend.request("DELETE", "/me/push", params=which).status_code == 204
    assert state(friend)["subscriptions"] == 0
