"""The JSON file of a group or a phone: its shape, and reading it."""
