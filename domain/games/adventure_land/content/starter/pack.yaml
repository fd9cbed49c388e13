# The starter pack. Its map and its tiles are in the CSV files beside this one.
ruleset: adventure-land
format: 1
id: the-vale-of-ember
name: The Vale of Ember

# Each city is known on the map by the colour of its key. The red one is the capital.
cities:
  yellow: Barleywick
  green: Fernhollow
  blue: Heron Quay
  gray: Slatewatch
  red: Emberhold
