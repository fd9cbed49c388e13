"""Processes, backups and migrations."""
