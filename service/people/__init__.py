"""Accounts, and what they own."""
