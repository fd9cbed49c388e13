"""Changing the past, by consent."""
