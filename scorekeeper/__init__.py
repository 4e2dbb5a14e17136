"""Keeps score of the Norwegian card games 5-kamp and 7-kamp."""
