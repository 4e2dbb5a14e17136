"""Fits the games of a file to a group, stores them, and undoes that."""
