"""Adventure Land: one base game, and the adventures of King & Princess that are played on it."""
