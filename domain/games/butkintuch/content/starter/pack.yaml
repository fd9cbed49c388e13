# The starter pack. Its floors, tiles and cards are in the CSV files beside this one.
ruleset: butkintuch
format: 1
name: The Salt King's Rest
