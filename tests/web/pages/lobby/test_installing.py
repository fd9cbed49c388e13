"""The site as an app: its manifest, its service worker, and turning push on in a browser."""

import json
import struct
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.support.api import body
from tests.support.pages import Reader, Tab
from tests.support.processes import wait_until
from tests.support.push_service import running_push_service

# Chromium would subscribe at Google's service, so the test's own device stands in for that one step.
SUBSCRIBING = """
let held = null;
PushManager.prototype.getSubscription = async () => held;
PushManager.prototype.subscribe = async (options) =>
  (held = { options, unsubscribe() {}, toJSON: () => (SUBSCRIPTION) });
"""


@pytest.fixture
def service():
    with running_push_service() as mock:
        yield mock


@pytest.fixture
def settings(settings, service):
    return replace(settings, push_hosts=(service.host,))


def subscriptions(guest) -> int:
    return body(guest.get("/me/push"))["subscriptions"]


def test_the_manifest_has_what_a_phone_needs_to_install_the_site(app):
    reader = Reader(app).open("/")

    def size_of(url):
        with reader.client.get(url) as png:
            return "{}x{}".format(*struct.unpack(">II", png.data[16:24]))

    manifest = reader.client.get(reader.page.select_one("[rel=manifest]")["href"]).json
    assert (manifest["display"], manifest["start_url"], manifest["name"]) == ("standalone", "/", "questlog")
    icons = {(icon["purpose"], icon["sizes"]) for icon in manifest["icons"] if size_of(icon["src"]) == icon["sizes"]}
    assert icons >= {("any", "192x192"), ("any", "512x512"), ("maskable", "512x512")}
    assert size_of(reader.page.select_one("[rel=apple-touch-icon]")["href"]) == "180x180"


def test_signing_out_ends_that_browsers_subscription_alone(app, guest, service):
    for browser in (host := Reader.of(app, guest), Reader.of(app, guest)):
        csrf = browser.open("/account").page.select_one("#push-script")["data-csrf"]
        sent = service.device().subscription
        form = {"endpoint": sent["endpoint"], **sent["keys"]}
        assert browser.client.post("/account/push", data=form, headers={"X-CSRFToken": csrf}).status_code == 201

    host.press("Sign out", sure="yes")

    assert subscriptions(guest) == 1


def test_the_table_offers_push_only_while_it_waits_for_another_person(app, guest, friend, rivals):
    host, other = Reader.of(app, guest), Reader.of(app, friend)

    assert not host.open(f"/games/{rivals['id']}").texts("#push-offer")
    assert other.open(f"/games/{rivals['id']}").texts("#push-offer")


def test_a_browser_turns_push_on_at_the_table_shows_a_push_and_keeps_no_page(
    guest, friend, rivals, serve, page, service
):
    server, phone, path = serve(toy=True, QUESTLOG_PUSH_HOSTS=service.host), service.device(), f"/games/{rivals['id']}"
    page.context.grant_permissions(["notifications"])
    page.add_init_script(SUBSCRIBING.replace("SUBSCRIPTION", json.dumps(phone.subscription)))
    page.set_viewport_size({"width": 375, "height": 667})
    tab = Tab(page, server.url).sign_in(friend).open(path).press("No recovery link")

    expect(page.locator("#push-offer")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") == 667
    tab.press("Turn on")
    expect(page.locator("#push-offer")).to_be_hidden()
    assert subscriptions(friend) == 1
    tab.open(path)
    expect(page.locator("html")).to_have_attribute("data-push", "on")
    expect(page.locator("#push-offer")).to_be_hidden()

    tools, workers = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda told: workers.extend(told["registrations"]))
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and workers, "the service worker")
    push = json.dumps({"title": "Your turn", "body": "Ana rested.", "url": path, "tag": "turn"})
    to = {"origin": server.url, "registrationId": workers[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", to | {"data": push})
    shown = (
        "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((n) => [n.body, n.data.url])"
    )
    assert wait_until(lambda: page.evaluate(shown), "the notice") == [["Ana rested.", path]]

    expect(tab.open("/account").press("Turn them off here").page.locator("html")).to_have_attribute("data-push", "off")
    assert subscriptions(friend) == 0

    page.add_init_script("Object.defineProperty(navigator, 'userAgent', { value: 'iPhone' })")
    expect(tab.open("/account").page.locator("#push li:visible").nth(1)).to_contain_text("Add to Home Screen")
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    expect(tab.open("/account").page.locator("#push p:visible").first).to_contain_text("plain HTTP")
    assert tab.errors == []

    server.stop()
    expect(tab.open(path).page.locator("h1")).to_have_text("No connection")
    assert page.evaluate("caches.keys()") == []
