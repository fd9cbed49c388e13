"""The logbook: the record of a campaign that is played with the real box."""
