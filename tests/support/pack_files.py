"""The files of a very small Warhammer Quest pack, for tests to edit and read."""

import pytest

from domain.games.warhammer_quest.content.reading import pack_from
from domain.games.warhammer_quest.content.schema import Pack
from domain.packs.archive import zipped
from domain.packs.faults import Fault, PackError
from domain.packs.source import source_of

MANIFEST = """\
name: Small
hero_die: [success, success defence, critical, blank]
enemy_die: [attack, nemesis, blank]
campaign: [Errand]
quests:
  - name: Errand
    enemies: [Rat]
    locations: [1 open, Vault]
    track: [start, blank, green, red]
    peril:
      green: spawn 1
      red: lose
    goals: [explore Vault]
"""

ACTIONS = "hero,kind,advanced,name,dice,prepare,effects,after\n" + "".join(
    f"{hero},{kind},{advanced},{kind.title()},2,{'yes' * (kind == 'rest')},,\n"
    for hero in ("Guard", "Scout")
    for advanced in ("", "yes")
    for kind in ("attack", "explore", "aid", "rest")
)

FILES = {
    "pack.yaml": MANIFEST,
    "heroes.csv": "name,health_2,health_3,health_4\nGuard,20,14,10\nScout,18,12,9\n",
    "actions.csv": ACTIONS,
    "enemies.csv": (
        "name,health,attack,bar,elite,nemesis,flavour\n"
        'Rat,2,1,"advance, inflict",,,"Small, and très hungry."\n'
        'Rat,4,2,"advance, inflict",yes,,\n'
        "Old King,9,3,inflict,,yes,\n"
    ),
    "locations.csv": "name,exploration,spawn,quest_icon\nHall,5,2,\nVault,7,1,yes\n",
    "conditions.csv": "name,abilities\nDazed,action discard: dice -1\n",
}


def read(changes: dict[str, str | bytes | None] | None = None) -> Pack:
    """The small pack, with some files replaced, added or (None) taken away."""
    files = {name: data for name, data in {**FILES, **(changes or {})}.items() if data is not None}
    return pack_from(
        source_of((name, data.encode() if isinstance(data, str) else data) for name, data in files.items())
    )


def faults(changes: dict[str, str | bytes | None]) -> tuple[Fault, ...]:
    with pytest.raises(PackError) as refusal:
        read(changes)
    return refusal.value.faults


def fault(changes: dict[str, str | bytes | None]) -> str:
    """The pack's only fault, as it is printed."""
    (only,) = faults(changes)
    return str(only)


def edited(file: str, old: str, new: str) -> dict[str, str | bytes | None]:
    assert old in FILES[file]
    return {file: FILES[file].replace(old, new, 1)}


def zip_of(changes: dict[str, str] | None = None, encoding: str = "utf-8") -> bytes:
    """The small pack, with some files replaced, as it is uploaded."""
    return zipped((name, text.encode(encoding)) for name, text in {**FILES, **(changes or {})}.items())


def wares(name: str = "Curios", first: int = 1, cards: int = 30) -> bytes:
    """A zipped pack for the toy game, whose first card is worth `first`."""
    worths = [first, *range(2, cards + 1)]
    table = "id,worth\n" + "".join(f"card-{number:02},{worth}\n" for number, worth in enumerate(worths, 1))
    manifest = f"ruleset: bazaar\nname: {name}\ndie: [1, 2, 3, 4, 5, 6]\n"
    return zipped([("pack.yaml", manifest.encode()), ("cards.csv", table.encode())])
