"""Use cases, background tasks, settings and the command line."""

import service.compat  # noqa: F401
