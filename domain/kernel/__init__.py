"""What every game is built on: events, steps, chance and the engine that runs them."""
