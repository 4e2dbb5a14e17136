"""What the history adds up to. See docs/statistics.md."""
