"""The base game, as steps. Their class and field names are stored in logs, and must stay."""
