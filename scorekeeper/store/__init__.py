"""The tables, and one function for each thing that can happen."""
