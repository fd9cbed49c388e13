"""Packs: the map, the swords, the herbs and the fog creatures."""
