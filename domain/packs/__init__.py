"""Reads content packs as people write them: `pack.yaml` and one table for each kind of card."""
