"""Tells a played campaign or delve to its players."""
