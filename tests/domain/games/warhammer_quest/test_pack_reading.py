"""What a pack's cells mean, and the faults that would make it unplayable."""

import pytest

from domain.games.warhammer_quest.content.effects import (
    Ability,
    ActionKind,
    Cost,
    Effect,
    Moment,
    Proviso,
    Verb,
    Who,
    Zone,
)
from domain.games.warhammer_quest.content.schema import Face, Goal, GoalKind, Open, Recipe
from tests.support.pack_files import FILES, edited, fault, faults, read


def event(effects):
    return {"dungeon.csv": f'name,kind,effects\nOmen,event,"{effects}"\n'}


def gear(abilities):
    return {"gear.csv": f'name,type,abilities\nAxe,weapon,"{abilities}"\n'}


def test_a_quest_sheet_is_read_whole():
    pack = read()
    (quest,) = pack.quests

    assert pack.campaign == ("errand",)
    assert pack.hero_die[1:3] == (Face("success-defence", success=1, defence=1), Face("critical", critical=True))
    assert quest.enemies == Recipe(named=("rat",))
    assert quest.locations == (Recipe(open=(Open(1),)), Recipe(named=("vault",)))
    assert quest.track == ("", "", "green", "red")
    assert quest.goals == (Goal(GoalKind.EXPLORE, "vault"),)


def test_an_enemys_name_stands_for_its_standard_and_elite_cards():
    assert [card.id for card in read().families["rat"]] == ["rat", "rat-elite"]


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("wound 2", Effect(Verb.WOUND, 2)),
        ("Heal each hero 3.", Effect(Verb.HEAL, 3, Who.EACH_HERO)),
        ("progress − 2", Effect(Verb.PROGRESS, -2)),
        ("may engage shadow toward leader", Effect(Verb.ENGAGE, who=Who.SHADOW, toward=Who.LEADER, may=True)),
        ("gain Dazed for ally", Effect(Verb.GAIN, who=Who.ALLY, card="dazed")),
        ("spawn 2 Rat in face down", Effect(Verb.SPAWN, 2, card="rat", zone=Zone.FACEDOWN)),
        ("wound 4 nemesis Old King", Effect(Verb.WOUND, 4, Who.NEMESIS, "old-king")),
        (
            "open lair if explored unless even round",
            Effect(Verb.OPEN_LAIR, when=Proviso.EXPLORED, unless=Proviso.EVEN_ROUND),
        ),
    ],
)
def test_an_effect_is_read_from_its_notation(text, effect):
    assert read(event(text)).dungeon[0].effects == (effect,)


def test_an_ability_has_a_moment_and_may_have_an_action_a_cost_and_a_choice():
    (axe,) = read(gear("attack roll, may deplete: success +2; pierce 1 | kill: heal 1")).gear

    assert axe.abilities == (
        Ability(Moment.ROLL, (Effect(Verb.SUCCESS, 2), Effect(Verb.PIERCE)), ActionKind.ATTACK, Cost.DEPLETE, True),
        Ability(Moment.KILL, (Effect(Verb.HEAL),)),
    )


def test_every_fault_of_a_pack_is_reported_at_once_in_order():
    changes = {
        **edited("enemies.csv", "9,3,inflict", "9,-3,inflcit"),
        **edited("pack.yaml", "explore Vault", "explore Valt"),
        **event("gain Dazzed; heal 1 evrybody"),
    }

    found = faults(changes)

    assert [(each.file, each.row, each.column) for each in found] == [
        ("dungeon.csv", 2, "effects"),
        ("dungeon.csv", 2, "effects"),
        ("enemies.csv", 4, "attack"),
        ("enemies.csv", 4, "bar"),
        ("pack.yaml", 13, "goals"),
    ]
    assert [each.message.partition("Did you mean ")[2] for each in found] == [
        "“dazed”?",
        "",
        "",
        "“inflict”?",
        "“vault”?",
    ]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (event("wound 0"), "must be from 1 to 99"),
        (event("win 2"), "“win” takes no number"),
        (event("progress 1 heal 1"), "Put “;” between effects"),
        (event("tokens 1 enemy"), "acts on heroes"),
        (event("retreat leader"), "acts on enemies"),
        (event("gain"), "needs the name of a condition"),
        (event("pool Rat"), "There is no nemesis, dungeon card or Legendary Fortune “rat”"),
        (event("success +1"), "changes a roll"),
        (event("retreat"), "needs to say which enemy"),
        (event("heal 1 aided"), "only in an aid action"),
        (gear("dice +1"), "needs a moment and a colon"),
        (gear("roll: dice +1"), "must come before the roll"),
        (gear("rest action: ranged"), "changes only an attack"),
        (gear("action: wound 1 target"), "from its roll on"),
        (gear("use: heal 1"), "needs a cost"),
        (gear("use, deplete: refresh"), "without end"),
        (gear("attack arrive: heal 1"), "goes only with the moments"),
        (gear("defeated: heal 1"), "write “kill”"),
        ({"keywords.csv": "name,effects\nAgain,activate self\n"}, "might never end"),
    ],
)
def test_an_effect_that_could_not_happen_is_refused_with_the_reason(changes, expected):
    assert expected in fault(changes)


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("conditions.csv", "Dazed", "Hall", "The id “hall” is taken, in locations.csv, row 2."),
        ("conditions.csv", "Dazed", "Advance", "is a keyword of the rules"),
        ("actions.csv", "Scout,aid,yes,Aid,2,,,\n", "", "heroes.csv, row 3: “Scout” has no advanced aid action"),
        (
            "actions.csv",
            "Rest,2,yes",
            "Rest,2,",
            "Exactly one of the basic actions of “Guard” must have prepare; 0 do.",
        ),
        ("pack.yaml", "[success, success defence, critical, blank]", "[critical]", "rolled again for ever"),
        ("pack.yaml", "campaign: [Errand]\n", "", "List at least one quest"),
        ("pack.yaml", "[Rat]", "[Rat, 2 open]", "This needs 2 open of tier 1, and the pack has 0."),
        ("pack.yaml", "1 open, Vault", "1 open", "“vault” must be named in this quest's locations."),
        ("pack.yaml", "1 open, Vault", "Vault, Vault", "named twice"),
        ("pack.yaml", "green, red]", "grean, red]", "Did you mean “green”?"),
        ("pack.yaml", "[start, blank,", "[blank,", "A track is “start” and then its spaces"),
        ("pack.yaml", "red: lose", "red: spawn 1", "So that the quest ends"),
        ("pack.yaml", "red: lose", "red: wound 1 each enemy", "So that the quest ends"),
        ("pack.yaml", "explore Vault", "survive", "like “survive 8”"),
    ],
)
def test_a_pack_that_could_not_be_played_is_refused_with_the_reason(file, old, new, expected):
    assert expected in fault(edited(file, old, new))


def test_a_card_with_a_fault_can_still_be_named_by_others():
    broken = FILES["locations.csv"].replace("Vault,7", "Vault,deep")

    assert fault({"locations.csv": broken}).startswith("locations.csv, row 3, column exploration")
