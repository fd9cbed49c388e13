"""The log, its projections and its snapshots."""
