"""The Curse of Butkintuch’s Tomb: a race for one treasure, through floors that are built on the way."""
