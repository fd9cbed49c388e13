"""The facts of a game. Their class and field names are stored in logs, and must stay."""
