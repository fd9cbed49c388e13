"""Chat, the stream, the tab's title and the summary of what a player missed."""

import json
import re
from contextlib import closing

from service import limits
from tests.support.api import Guest, body


def say(guest, game, text, status=201):
    return body(guest.post(f"/games/{game['id']}/chat", {"text": text}), status)


def follow(app, guest, game, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    bearer = {"Authorization": f"Bearer {guest.token}"}
    response = app.test_client().get(f"/api/v1/games/{game['id']}/stream", headers=bearer | headers)
    if response.status_code == 200:
        assert (response.mimetype, next(response.response)[:11]) == ("text/event-stream", b": following")
    return closing(response)


def heard(stream) -> list[tuple[int, str]]:
    events = re.findall(r"id: (\d+)\ndata: (.*)\n\n", next(stream.response).decode())
    return [(int(number), json.loads(data)["kind"]) for number, data in events]


def test_chat_is_for_the_games_people_and_stays_out_of_its_log(http, guest, friend, host, other, rivals):
    guest.request("PATCH", f"/games/{rivals['id']}", json={"visibility": "link"})
    table, version, watcher = f"/games/{rivals['id']}", guest.look(rivals)["version"], Guest(http)
    first = say(guest, rivals, "Good luck")

    other.open(table).press("Send", text="And you")

    assert host.open(table).texts("#chat .words") == ["Good luck", "And you"]
    assert [said["text"] for said in friend.items(f"{table}/chat", limit=1)] == ["Good luck", "And you"]
    assert (watcher.get(f"{table}/chat").status_code, guest.look(rivals)["version"]) == (403, version)
    assert "Good luck" not in http.get(table).text

    assert friend.request("DELETE", f"{table}/chat/{first['id']}").status_code == 403
    assert host.follow("All messages").press("Remove").press("Remove").texts(".words") == []


def test_a_refused_message_is_kept_in_its_field(guest, host, rivals):
    long = "x" * (limits.CHAT_LENGTH + 1)

    host.open(f"/games/{rivals['id']}").press("Send", 422, text=long)

    assert "2000 characters at most" in host.text(".notice")
    assert host.page.select_one("#say-text")["value"] == long
    assert "empty" in say(guest, rivals, " \n", 422)["message"]


def test_a_page_that_is_up_to_date_is_not_sent_again_until_somebody_moves_or_speaks(guest, friend, host, rivals):
    for change in (lambda: say(friend, rivals, "Hello"), lambda: guest.move(rivals)):
        table = host.open(f"/games/{rivals['id']}").page.find(id="table")
        known = {"Known-Version": table["data-version"], "Known-Chat": table["data-chat"]}
        assert host.client.get(host.url, headers=known).status_code == 204
        change()
        assert host.client.get(host.url, headers=known).status_code == 200


def test_the_stream_tells_each_change_once_and_resumes_from_the_last_event(app, guest, friend, rivals):
    start = rivals["version"]
    with follow(app, friend, rivals) as stream:
        guest.move(rivals, "rest")
        assert heard(stream) == [(start + 1, "MoveMade")]
        say(guest, rivals, "Hello")
        assert next(stream.response).startswith(b"event: chat\n")

    guest.post(f"/games/{rivals['id']}/undo", {})
    guest.move(rivals, "roll")

    with follow(app, friend, rivals, Last_Event_ID=str(start + 1)) as stream:
        assert heard(stream) == [(start + 2, "Undone"), (start + 3, "MoveMade")]
    with follow(app, friend, rivals, Last_Event_ID="latest") as refused:
        assert refused.status_code == 422
    assert app.extensions["live"].streams == 0


def test_a_stream_ends_when_its_reader_may_no_longer_look(app, http, guest, friend, rivals):
    guest.request("PATCH", f"/games/{rivals['id']}", json={"visibility": "link"})
    with follow(app, Guest(http), rivals) as watching, follow(app, friend, rivals) as erased:
        friend.post("/me/erasure", {})
        guest.request("PATCH", f"/games/{rivals['id']}", json={"visibility": "private"})

        assert (list(watching.response), list(erased.response)) == ([], [])


def test_the_title_says_what_the_game_wants_of_you(guest, friend, host, other, rivals):
    table = f"/games/{rivals['id']}"

    def titles(page=table) -> list[str]:
        return [one.open(page).text("title").partition("Bazaar")[0] for one in (host, other)]

    assert titles() == ["● Your turn · ", ""]
    guest.move(rivals, "roll")
    assert titles() == titles(f"{table}?at=0") == ["", "● Your turn · "]
    friend.move(rivals, "roll")
    assert friend.post(f"{table}/undo", {}).status_code == 202
    assert titles()[0] == "● Your answer is needed · "
