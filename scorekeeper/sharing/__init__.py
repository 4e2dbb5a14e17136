"""Read-only links to one game, evening, trip or cup."""
