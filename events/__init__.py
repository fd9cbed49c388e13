"""The log, its projections and its snapshots."""

import events.compat  # noqa: F401
