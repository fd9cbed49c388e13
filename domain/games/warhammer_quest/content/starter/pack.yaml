# The starter pack: its dice, its campaign and its quest sheets. The cards are in the CSV files beside this one.
ruleset: warhammer-quest
format: 1
id: the-drowned-bell
name: The Drowned Bell

hero_die: [success, success, success defence, success defence, critical, defence]
enemy_die: [attack, attack, attack, nemesis, blank, blank]
max_capacity: 4

campaign: [High Water, The Toll at Gallows Weir, The Causeway, The Long Vigil, The Drowned Bell]
delves: [The Sunken Stair]
pool: [Legendary Fortune]

quests:
  - id: high-water
    name: High Water
    icon: flood
    tier: 1
    flavour: >
      At midnight a bell rang far out in the fen, where there has been no bell for three hundred years. By one, the
      sea was in the streets of Eelmouth, with the rats ahead of it. Four townsfolk are still down there.
    enemies: [Sluice Rat, 3 open]
    locations: [3 open, Gnawed Granary]
    dungeon: [Cry for Help, 20 open]
    abilities:
      - "explored: tally +1"
    track: [start, green, blank, green, blue, green, blank, green, green, red]
    peril:
      green: spawn 1
      blue: spawn Mother Gnaw
      red: lose
    tally_name: rescued townsfolk
    goals: [tally 4]
    reward: [pool Legendary Fortune, pool Ferryman's Favour]
    penalty: [pool Mother Gnaw]
    victory_text: >
      The last one you haul out is the ferryman. The sea wall never broke, he says. Somebody opened the weir.
    defeat_text: >
      Dawn finds you on a roof, counting too few heads. The sea wall stands unbroken, so somebody opened the weir.
      Something with a long bald tail has your scent.

  - id: the-toll-at-gallows-weir
    name: The Toll at Gallows Weir
    icon: dam
    tier: 1
    flavour: >
      Captain Sallow's wreckers hold the weir, and open its gates whenever the bell rings. He will stay behind his
      men until you reach the gatehouse. Get there, and end him before the spring tide.
    enemies: [Wrecker, 3 open]
    locations: [3 open, Gallows Weir]
    dungeon: [22 open]
    abilities:
      - "quest start: spawn Captain Sallow in lair"
    track: [start, blank, green, blank, green, green, blank, green, green, red]
    peril:
      green: spawn 1
      red: lose
    goals: [defeat Captain Sallow]
    reward: [pool Legendary Fortune, treasure 1 leader]
    penalty: [pool Captain Sallow]
    victory_text: >
      The gates grind shut. Sallow was paid in wet gold, each coin stamped with the tower of the lost abbey.
    defeat_text: >
      Sallow rows off laughing, and tosses you a coin for your trouble. It is wet, it will not dry, and it bears the
      tower of the lost abbey.

  - id: the-causeway
    name: The Causeway
    icon: stone-bridge
    tier: 2
    flavour: >
      One road leads to the abbey, and it is above water for six hours a month. At its end stands the monks' old
      lighthouse. Do not stop to win fights, and do not look round when the howling starts.
    enemies: [Bog Walker, 3 open]
    locations: [4 open, Abbey Light]
    dungeon: [22 open]
    track: [start, blank, green, blank, blue, blank, green, blank, green, blank, green, red]
    peril:
      green: spawn 1 in shadows
      blue: spawn The Tide Hound in shadows
      red: lose
    goals: [reach Abbey Light]
    reward: [pool Legendary Fortune, pool Ferryman's Favour]
    penalty: [pool The Tide Hound, pool The Bell Tolls]
    victory_text: >
      You drop the bar across the door as the road goes under. Something sniffs along the sill, and swims away.
    defeat_text: >
      The sea takes the road from under you, and throws you up at the lighthouse more dead than alive. The howling
      has not stopped.

  - id: the-long-vigil
    name: The Long Vigil
    icon: lighthouse
    tier: 2
    flavour: >
      The abbey rises only for its own light, and only at dawn. Scour the island for oil, climb to the gallery, set
      the great lamp burning and live until morning. The Reed Widow means to keep the night dark.
    enemies: [Marsh Light, 3 open]
    locations: [1 open, Lantern Gallery]
    dungeon: [22 open]
    abilities:
      - "quest start: spawn The Reed Widow in lair"
    track: [start, green, green, green, blue, amber, green, amber, blank, red]
    peril:
      green: spawn 2 in facedown
      amber: spawn 2; spawn 1 in facedown
      blue: spawn The Reed Widow in shadows; spawn 1
      red: lose
    goals: [explore Lantern Gallery, survive 8]
    reward: [pool Legendary Fortune, unpool The Bell Tolls, treasure 1 leader]
    penalty: [pool The Reed Widow, pool The Bell Tolls]
    victory_text: >
      The beam swings out over the water, and the water draws back. Roof by streaming roof, the abbey comes up.
    defeat_text: >
      The lamp is dark, but the abbey rises all the same. It has come up to meet you, and it is ready.

  - id: the-drowned-bell
    name: The Drowned Bell
    icon: ringing-bell
    tier: 3
    flavour: >
      The Abbot wants a parish, and will ring until all the coast lies under the sea with him. Climb to the belfry
      and cut the bell loose. He will not let it fall while he can stand.
    enemies: [Drowned Monk, 3 open]
    locations: [2 open, The Belfry]
    dungeon: [The Bell Tolls, 20 open]
    abilities:
      - "quest start: spawn The Sunken Abbot in lair"
    track: [start, blank, green, blank, green, green, blank, green, green, blank, red]
    peril:
      green: spawn 1
      red: lose
    goals: [explore The Belfry, defeat The Sunken Abbot]
    victory_text: >
      The bell drops through seven floors and cracks like an egg. In the quiet you hear the tide going out. In
      Eelmouth they are lighting the lamps.
    defeat_text: >
      The bell rings once more, and the coast is redrawn. On still nights, sailors see the lamps of Eelmouth burning
      a long way down.

  - id: the-sunken-stair
    name: The Sunken Stair
    icon: 3d-stairs
    tier: 1
    flavour: >
      The lowest tide in memory has bared a stair in the harbour floor. Each landing is older than the last, and
      each will teach you something. Find what lives at the bottom before the sea comes home.
    enemies: [3 open tier 1, 2 open tier 2, 1 open tier 3]
    locations: [2 open tier 1, 1 open tier 2, 1 open tier 3, The Last Step]
    gear: [Legendary Fortune, all open]
    abilities:
      - "quest start: treasure 1 each_hero"
      - "travel: upgrade 1 each_hero; capacity 1 each_hero; refresh each_hero"
    track: [start, blank, green, blank, green, blank, green, blank, green, green, blank, green, red]
    peril:
      green: spawn 1
      red: lose
    goals: [defeat The Undertow]
    victory_text: >
      You take the steps three at a time with the sea at your heels. No boat out of Eelmouth is ever pulled under
      again.
    defeat_text: >
      The tide comes in. It is a very ordinary tide, and the harbour looks just as it did.
