"""All SQL on the log and its projections."""
