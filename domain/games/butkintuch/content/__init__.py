"""The content pack: floors, tiles, items, hazards and archaeologists."""
