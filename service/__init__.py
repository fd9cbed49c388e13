"""Use cases, background tasks, settings and the command line."""
