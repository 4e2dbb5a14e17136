"""Trips: names for some days, such as Påsken 2027."""
