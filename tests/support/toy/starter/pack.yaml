ruleset: bazaar
name: Trinkets
die: [1, 2, 3, 4, 5, 6]
