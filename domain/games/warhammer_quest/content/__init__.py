"""What a content pack holds, and how its cards read."""
