"""Writes a group as a file."""
