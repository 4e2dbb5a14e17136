"""Typing in an old game from paper."""
