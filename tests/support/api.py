"""A guest at the JSON API, in process or over a socket."""

import httpx

from tests.support.processes import wait_until

ME = {"kind": "me"}
OPEN = {"kind": "open"}
BOT = {"kind": "bot", "level": "standard"}
RANDOM_BOT = {"kind": "bot", "level": "random"}


def body(response: httpx.Response, status: int = 200):
    assert response.status_code == status, response.text
    return response.json()


def first_move(game) -> dict[str, str]:
    """The body that answers the first open decision with its first move."""
    decision = game["decisions"][0]
    return {"decision": decision["id"], "move": decision["moves"][0]["id"], "branch": game["branch"]}


class Guest:
    """`get` and `post` give the response. The other methods insist on success, and give its JSON."""

    def __init__(self, http: httpx.Client, name: str = "Guest") -> None:
        self.http = http
        player = body(http.post("/api/v1/players", json={"name": name}), 201)
        self.id, self.name, self.token = player["id"], player["name"], player["token"]

    def request(self, method: str, path: str, headers=None, **options) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        return self.http.request(method, f"/api/v1{path}", headers=headers, **options)

    def get(self, path: str, **query) -> httpx.Response:
        return self.request("GET", path, params=query or None)

    def post(self, path: str, json=None, **options) -> httpx.Response:
        return self.request("POST", path, json=json, **options)

    def start(self, *seats, ruleset: str = "bazaar", **fields):
        """A new game; by default the toy, with the guest in both seats."""
        return body(self.post("/games", {"ruleset": ruleset, "seats": list(seats or (ME, ME)), **fields}), 201)

    def join(self, game):
        """Take the first open seat of a game as its host sees it."""
        return body(self.post(f"/invites/{next(seat['invite'] for seat in game['seats'] if 'invite' in seat)}"))

    def look(self, game, **query):
        """The game as it is now, on the same branch."""
        return body(self.get(f"/games/{game['id']}", **{"branch": game.get("branch", "main")} | query))

    def move(self, game, move: str | None = None):
        """Answer the guest's first open decision, by default with its first move."""
        answer = first_move(self.look(game)) | ({"move": move} if move else {})
        return body(self.post(f"/games/{game['id']}/moves", answer), 201)

    def play(self, game, moves: int = 100_000):
        """Make first moves for as long as the guest has a decision, or until `moves` are made."""
        game = self.look(game)
        while game["decisions"] and moves:
            game, moves = body(self.post(f"/games/{game['id']}/moves", first_move(game)), 201), moves - 1
        return game

    def await_turn(self, game):
        """The game once a worker's bots have left the guest a decision, or have ended it."""

        def ready():
            now = self.look(game)
            return now if now["decisions"] or now["result"] else None

        return wait_until(ready, "the bots to move")

    def play_with_bots(self, game, moves: int = 100_000):
        """Make first moves, with a worker's bots moving in between, to the end or until `moves` are made."""
        game = self.await_turn(game)
        while game["decisions"] and moves:
            game, moves = self.await_turn(self.move(game)), moves - 1
        return game

    def history(self, game, **query):
        return self.items(f"/games/{game['id']}/history", **{"branch": game.get("branch", "main")} | query)

    def items(self, path: str, **query):
        """Every page of a list."""
        page = body(self.get(path, **query))
        items = page["items"]
        while page["next"] is not None:
            page = body(self.get(path, **query | {"after": page["next"]}))
            items += page["items"]
        return items
