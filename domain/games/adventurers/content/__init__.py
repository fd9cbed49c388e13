"""The content pack: its schema, its reader, and the starter pack."""
