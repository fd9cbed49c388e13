"""What is said of a line stays true through play, undo, renaming and promotion."""

from dataclasses import dataclass, field, replace
from random import Random

import pytest

from service.play.table import open_unchecked
from service.story.line_names import LineNames, present_name, title_of
from tests.support.api import body
from tests.support.calls import edit, fork, promote, read, undo


@dataclass
class Line:
    name: str
    seeds: list[str]
    """The seed of each move, made or to come."""
    known: list[bool] = field(default_factory=lambda: [False])
    """For each move, whether its seed was open when it was made."""
    finished: bool = False
    undone: bool = False
    given: str | None = None


class Model:
    """A game of two seats and one person, beside what is known of each line from the acts alone."""

    def __init__(self, guest, rng: Random) -> None:
        self.guest, self.rng, self.game = guest, rng, guest.start()
        self.lines = [Line("main", ["first"] * 20)]
        self.opened: set[str] = set()
        self.rewinds: list[tuple[str, str, Line]] = []
        self.last_called: dict[str, Line] = {}
        self.names = (f"Way {number}" for number in range(100))

    def on(self, line: Line) -> dict:
        return self.game | {"branch": line.name}

    def call(self, line: Line, name: str) -> None:
        line.name, self.last_called[name] = name, line

    def play(self, line: Line, count: int = 20) -> None:
        if not line.finished:
            game = self.guest.play(self.on(line), count)
            line.known += [seed in self.opened for seed in line.seeds[len(line.known) : game["head"] + 1]]
            line.finished = game["result"] is not None

    def step(self, line: Line) -> None:
        self.play(line, 2)

    def undo(self, line: Line) -> None:
        if len(line.known) > 1:
            to = self.rng.randrange(len(line.known) - 1)
            version = undo(self.guest, self.on(line), to=to)["version"]
            self.lines.append(replace(line, name=f"undone-{version}", undone=True, given=None))
            line.known, line.finished = line.known[: to + 1], False
            self.rewinds.append(("undo", line.name, line))

    def branch(self, source: Line) -> None:
        name, at, luck = next(self.names), self.rng.randrange(len(source.known)), self.rng.choice(["same", "fresh"])
        game = fork(self.guest, self.on(source), name, at, luck=luck)
        seeds = source.seeds if luck == "same" else (source.seeds[: at + 1] + [name] * 20)
        self.lines.append(line := Line(name, seeds, source.known[: at + 1], game["result"] is not None, given=name))
        self.call(line, name)
        self.rewinds.append(("branch", name, line))

    def rename(self, line: Line) -> None:
        if line.name != "main":
            line.given = next(self.names)
            edit(self.guest, self.on(line), name=line.given)
            self.call(line, line.given)

    def promote(self, line: Line) -> None:
        if line.name != "main":
            promote(self.guest, self.on(line))
            self.rewinds.append(("promotion", line.name, line))
            taken = {one.name for one in self.lines}
            free = (name for name in ("former main", *(f"former main {n}" for n in range(2, 50))) if name not in taken)
            self.call(self.main, next(free))
            line.name = "main"

    @property
    def main(self) -> Line:
        return next(line for line in self.lines if line.name == "main")

    def act(self) -> None:
        act = self.rng.choice([self.play, self.step, self.undo, self.branch, self.rename, self.promote, self.promote])
        act(self.rng.choice([line for line in self.lines if not line.undone]))
        self.open_seeds()

    def open_seeds(self) -> None:
        if self.main.finished:
            self.opened.update(self.main.seeds[: len(self.main.known) + 1])

    def is_seeded(self, line: Line) -> bool:
        goes_on = not (line.finished or line.undone)
        return any(line.known) or (goes_on and line.seeds[len(line.known)] in self.opened)


@pytest.mark.parametrize("seed", range(4))
def test_what_is_said_of_each_line_stays_true(app, guest, seed):
    model = Model(guest, Random(seed))
    model.play(model.main, 20 if seed % 2 else 6)
    model.open_seeds()
    model.branch(model.main)

    for _ in range(18):
        model.act()

        marks = {line.name: guest.look(model.on(line))["seeded"] for line in model.lines}
        assert marks == {line.name: model.is_seeded(line) for line in model.lines}

    audit = read(guest, model.game, "audit")
    told = [(one["kind"], one["branch"], one["branch_now"]) for one in audit["rewinds"]]
    assert told == [(kind, then, line.name) for kind, then, line in model.rewinds]
    assert (audit["ok"], audit["seeded"]) == (True, model.is_seeded(model.main))
    with app.app_context():
        table = open_unchecked(model.game["id"])
        assert {name: present_name(table, name) for name in model.last_called} == {
            name: line.name for name, line in model.last_called.items()
        }
        for line in model.lines:
            branch = table.branch(line.name)
            title = title_of(table, branch)
            assert "undone-" not in title
            assert title == LineNames(table).title(branch)
            is_back_in_place = line is model.lines[0] and line.name == "main"
            assert title == "Main line" if is_back_in_place else (line.given or "") in title
            assert LineNames(table).milestones(branch)[0].by == guest.name


def test_a_promoted_what_if_stays_marked_and_the_line_that_was_played_blind_does_not_become_so(guest):
    game = guest.play(guest.start())
    what_if = guest.play(fork(guest, game, "What if", 2))

    assert promote(guest, what_if)["seeded"]
    assert not guest.look(game | {"branch": "former main"})["seeded"]
    assert "could be known in advance" in read(guest, game, "audit")["verdict"]
    body(guest.get(f"/games/{game['id']}", branch="What if"), 404)


def test_a_former_main_line_keeps_its_secrets_while_the_line_that_shares_them_is_played(guest, stranger):
    game = guest.play(guest.start(visibility="link"))
    former = game | {"branch": "former main"}
    main = promote(guest, fork(guest, game, "What if", 0))

    assert not stranger.look(former, at=0)["view"]["traders"][0]["hand"]

    guest.play(main)

    assert stranger.look(former, at=0)["view"]["traders"][0]["hand"]
