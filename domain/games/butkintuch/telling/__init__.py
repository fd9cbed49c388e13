"""What the players are told: the beats of each move, their aim, and how the game ended."""
