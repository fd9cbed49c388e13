# The starter pack. The board is in spaces.csv, and the cards are in the other CSV files beside this one.
ruleset: adventurers
format: 1
name: The House of the Rolling Moon

# The boulder's spaces, from where it starts to the one on which it seals the exit.
boulder: [l4, l5, l6, l7, k7, j7, h7, g7, f7, f6, f5, f4, f3, f2, e2, d2, c2, b2, a2,
          a3, a4, a5, a6, a7, a8, a9, b9, c9, d9, e9, e10, f10, g10, h10, i10, i9, i8, j8]

# How many of each card the walls deck has.
walls:
  blank: 13
  left: 2
  right: 2
  both: 1
