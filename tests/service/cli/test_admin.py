"""The operator's commands for people and games, and the address for the phones at a table."""

import re

import ifaddr
import psutil

from service.hosting import lan_address, server
from tests.support.api import ME, OPEN, Guest, body
from tests.support.pages import Reader


def test_sign_up_closes_at_once_and_the_operator_can_still_let_somebody_in(run, app, http):
    assert run("signup", "closed").output == run("signup").output == "Sign-up is closed.\n"
    assert http.post("/api/v1/players", json={"name": "Late"}).status_code == 403

    link = run("add-player", "Late", QUESTLOG_PUBLIC_URL="http://localhost").stdout.strip()

    assert Reader(app).open(link).press("Sign in as").text(".who") == "Late"
    assert run("players").output.endswith("\t(guest)\tLate\n")
    run("signup", "open")
    assert http.post("/api/v1/players", json={"name": "Later"}).status_code == 201


def test_a_reset_password_is_the_only_way_in(run, http, guest, friend):
    guest.request("PUT", "/me/password", json={"login": "friend", "password": "forgotten"})

    for player in (guest, friend):
        login, password = re.findall(r": (.*)", run("reset-password", player.id).output)
        assert body(http.post("/api/v1/sessions", json={"login": login, "password": password}), 201)["id"] == player.id
        assert player.get("/me").status_code == 401

    assert http.post("/api/v1/sessions", json={"login": "friend", "password": "forgotten"}).status_code == 401
    unknown = run("reset-password", "Nobody")
    assert (unknown.exit_code, "No player has" in unknown.output) == (1, True)


def test_only_an_archived_game_is_purged_and_no_other_suffers(run, guest):
    doomed, kept = guest.play(guest.start(), 3), guest.play(guest.start(), 3)
    assert run("purge", doomed["id"], "--yes").exit_code == 1
    guest.request("DELETE", f"/games/{doomed['id']}")
    assert run("purge", doomed["id"]).exit_code == 1

    assert run("purge", doomed["id"], "--yes").exit_code == 0

    run("rebuild")
    assert guest.get(f"/games/{doomed['id']}").status_code == 404
    assert guest.move(kept)["head"] == 4


def test_on_the_home_network_the_address_its_code_and_the_invites_are_those_for_phones(run, monkeypatch):
    named = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in named.items()]
    served = []
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(server, "serve", lambda app, *_, **__: served.append(app))

    output = run("serve", "--host", "0.0.0.0", "--port", 0).output

    url = re.search(r"On this network it is at (http://192.168.1.20:\d+/) or http://172.17.0.1:\d+/\n", output)[1]
    assert lan_address.qr_text(url) in output
    host = Reader(served[0]).start("me", "open")
    assert host.page.select_one("#invites input")["value"].startswith(f"{url}invites/")
    assert "this computer only" not in host.text()


def test_a_real_server_listens_to_the_network_when_asked(serve):
    running = serve("--host", "0.0.0.0", "--no-worker")

    listening = [socket.laddr for socket in running.process.net_connections() if socket.status == psutil.CONN_LISTEN]
    assert listening == [("0.0.0.0", running.port)]
    assert f"questlog is at {running.url}/" in running.output
    for address in lan_address.addresses_for_others("0.0.0.0")[:1]:
        assert lan_address.qr_text(f"http://{address}:{running.port}/") in running.output


def test_two_guests_of_one_name_are_told_apart_by_their_games(run, http, guest, friend):
    friend.join(guest.start(ME, OPEN, title="Tuesdays"))
    namesake = Guest(http, "Friend")

    lines = {line.split("\t")[0]: line for line in run("players").output.splitlines()}

    assert "“Tuesdays” with Host" in lines[friend.id]
    assert lines[namesake.id].endswith("no games")
