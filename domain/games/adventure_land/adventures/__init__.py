"""What each adventure changes in the base game."""
