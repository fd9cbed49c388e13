"""Curse of the Mummy's Tomb: a race up a pyramid, with hidden hands and sealed bids."""
