"""The rules, a file for each part of the rule book."""
