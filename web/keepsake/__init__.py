"""The keepsake: a game's story as one HTML file that needs no server."""
