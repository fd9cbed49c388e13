"""Short ways to call the routes of rewinding."""

from tests.support.api import body


def call(guest, game, route, status=200, **fields):
    return body(guest.post(f"/games/{game['id']}/{route}", fields), status)


def read(guest, game, route, status=200, **query):
    return body(guest.get(f"/games/{game['id']}/{route}", **query), status)


def undo(guest, game, status=200, **fields):
    return call(guest, game, "undo", status, **{"branch": game["branch"]} | fields)


def redo(guest, game, status=200):
    return call(guest, game, "redo", status, branch=game["branch"])


def consent(guest, game, agree=True, status=200, **fields):
    return call(guest, game, "consent", status, agree=agree, **fields)


def fork(guest, game, name, at=None, status=201, **fields):
    return call(guest, game, "branches", status, name=name, at=at, **{"from": game["branch"]} | fields)


def edit(guest, game, status=200, **fields):
    return body(
        guest.request("PATCH", f"/games/{game['id']}/branches", json={"branch": game["branch"]} | fields), status
    )


def promote(guest, game, status=200):
    return call(guest, game, "promotions", status, branch=game["branch"])


def branches(guest, game, **query):
    return {branch["name"]: branch for branch in guest.items(f"/games/{game['id']}/branches", **query)}


def export(guest, game) -> bytes:
    response = guest.get(f"/games/{game['id']}/export")
    assert response.status_code == 200, response.text
    return response.content


def upload(guest, content: bytes, status=201):
    return body(guest.post("/imports", content=content), status)


def moves(guest, game, *ids):
    for move in ids:
        game = guest.move(game, move)
    return game


def views(guest, game, seat=0):
    return [guest.look(game, at=at, seat=seat)["view"] for at in range(guest.look(game)["head"] + 1)]


def finish(game, *guests):
    """The guests make first moves in turn, until the game ends."""
    for guest in guests * 100:
        if (game := guest.play(game))["result"]:
            return game
    raise AssertionError("The game did not end.")


def roll_through(guest, game, rounds):
    """Both seats roll and bid in each round. Gives every die of the branch."""
    for _ in range(rounds):
        game = moves(guest, game, "roll", "roll", None, None)
    return dice(guest, game)


def dice(guest, game):
    events = (event for move in guest.history(game) for event in move["events"])
    return [face for event in events if event["type"] == "DiceRolled" for face in event["data"]["outcomes"]]


def orders(guest, game, status=200, **query):
    return body(guest.get(f"/games/{game['id']}/orders", **query), status)


def give_orders(guest, game, *queue, status=200, **fields):
    return body(guest.request("PUT", f"/games/{game['id']}/orders", json={"orders": queue, **fields}), status)
