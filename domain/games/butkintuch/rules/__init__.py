"""The rules, as steps. Their class and field names are stored in logs, and must stay."""
