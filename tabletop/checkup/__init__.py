"""Checking a table's parts: `tabletop doctor`, and the guided walk that the screen shows."""
