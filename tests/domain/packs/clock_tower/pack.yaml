ruleset: warhammer-quest
name: The Clock Tower
hero_die: [success, success success, success defence, defence, critical, blank]
enemy_die: [attack, attack attack, nemesis, blank, blank, blank]
max_capacity: 3
campaign: [Wind the Springs, Stop the Clock]
pool: [Lucky Key]
quests:
  - name: Wind the Springs
    enemies: [Cog Mouse, 1 open]
    locations: [2 open]
    abilities: ["explored: tally +1"]
    tally_name: wound springs
    track: [start, blank, brass, blank, brass, blank, brass, midnight]
    peril:
      brass: spawn 1 in shadows
      midnight: lose
    goals: [tally 2]
    reward: [treasure 1 leader, pool Oil Can]
    penalty: [pool Slipped Gear]
  - name: Stop the Clock
    enemies: [all open]
    locations: [1 open, Clock Face]
    abilities: ["quest start: spawn The Escapement in lair"]
    lair_open: yes
    track: [start, blank, brass, blank, brass, blank, blank, midnight]
    peril:
      brass: spawn 1 in facedown
      midnight: wound 20 each_hero
    goals: [reach Clock Face, defeat The Escapement]
