"""The parts of a ruleset that a game may leave out. Each is a base class of `Ruleset`, with defaults."""
