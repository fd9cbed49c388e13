"""Random packs, for tests of what must hold whatever the cards say."""

from domain.games.warhammer_quest.content.schema import GearType, Open, Recipe
from tests.domain.games.warhammer_quest import cards

TABLE_EFFECTS = [
    *("spawn 2", "spawn 2 in facedown", "spawn 1 in shadows", "spawn boss", "spawn hag in lair", "spawn rat-0"),
    *("shuffle_in hag", "shuffle_in item-0", "shuffle_in gear-0", "shuffle_in fortune", "pool fortune", "pool boss"),
    *("unpool fortune", "pool item-1", "restock", "progress 3", "open_lair", "draw 1", "drop 1", "treasure 2"),
    *("banish enemy", "banish each_shadow", "reveal shadow", "lair enemy", "wound 3 each_enemy", "wound 4 nemesis"),
    *("engage each_shadow", "inflict each_enemy", "retreat each_engaged", "exhaust each_enemy", "wound 3 most_wounded"),
    *("revive 2 hero", "refresh", "capacity 1", "upgrade 1", "tokens 2 ally", "gain sick", "exhaust 2", "heal 3"),
    'text "Do as you please."',
]
OWN_EFFECTS = ["wound 2 self", "banish", "lair", "engage toward most_wounded", "inflict toward leader", "progress -1"]
CUES = ["use, discard", "use, deplete", "roll, may deplete", "action, discard", "kill", "arrive, may deplete"]


def wild_pack(rng):
    """Cards that move other cards about in every way that the notation allows."""

    def some(choices=TABLE_EFFECTS):
        return "; ".join(rng.sample(choices, 2))

    def bar():
        return " ".join(rng.sample(["advance", "retreat", "inflict", "trick-0", "trick-1"], 2))

    def gear(name, **fields):
        kind = rng.choice([GearType.WEAPON, GearType.ARMOUR, GearType.ACCESSORY])
        return cards.GearFactory(
            id=name, type=kind, health=rng.choice([0, 2]), abilities=f"{rng.choice(CUES)}: {some()}", **fields
        )

    def quest(number):
        return cards.QuestFactory(
            id=f"quest-{number}",
            enemies=Recipe(("rat-0",), (Open(2),)),
            locations=(Recipe(open=(Open(2),)), cards.named("crypt"), Recipe(open=(Open(),))),
            dungeon=Recipe(open=(Open(7),)),
            gear=Recipe(open=(Open(4),)),
            track=("", "", "green", "green", "", "green", "red"),
            peril={"green": some(), "red": rng.choice(["win", "lose"])},
            reward="pool fortune; treasure 1 leader",
            penalty="pool hag; pool item-1",
        )

    return cards.pack_of(
        *[cards.KeywordFactory(id=f"trick-{n}", effects=some(OWN_EFFECTS)) for n in range(2)],
        *[cards.EnemyFactory(id=f"rat-{n}", health=2, copies=2, bar=bar()) for n in range(4)],
        *[
            cards.NemesisFactory(id=name, bar=bar(), nemesis_effect=some(TABLE_EFFECTS + OWN_EFFECTS))
            for name in ("boss", "hag")
        ],
        *[cards.LocationFactory(id=f"room-{n}", exploration=2, spawn=n % 3, lurk=2) for n in range(4)],
        *[
            cards.ItemFactory(id=f"item-{n}", copies=2, treasure=n % 2, abilities=f"use, discard: {some()}")
            for n in range(3)
        ],
        *[cards.EventFactory(id=f"event-{n}", copies=2, effects=some()) for n in range(4)],
        *[gear(f"gear-{n}", copies=2) for n in range(4)],
        *[gear(f"legend-{hero}", hero=hero) for hero in cards.HEROES],
        cards.FortuneFactory(copies=2),
        cards.ConditionFactory(id="sick", abilities="activation: wound 1"),
        *[quest(number) for number in range(1, 6)],
        pool=("fortune", "boss", "item-1"),
    )
