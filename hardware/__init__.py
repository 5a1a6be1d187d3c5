"""Devices in, inputs out. Knows seats and tag ids, and nothing of the game."""
