"""The database, the broker, Redis and mail."""
