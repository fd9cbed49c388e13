"""How much of each thing the service takes."""

BODY_BYTES = 64 * 1024
JSON_DEPTH = 16
NAME_LENGTH = 40
TITLE_LENGTH = 120
IDEMPOTENCY_KEY_LENGTH = 255
PAGE_SIZE = 100
MAX_PAGE_SIZE = 1_000
NOTE_LENGTH = 4_000
NOTES = 5_000
BRANCHES = 1_000
IMPORT_BYTES = 32 * 1024 * 1024
IMPORT_REWINDS = 3_000
"""Undos, redos and branches in an uploaded file. Each keeps a path that can be as long as their count."""
FILE_BYTES = 1024 * 1024 * 1024
"""An export that the operator gives to the command line."""
