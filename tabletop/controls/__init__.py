"""Turns inputs into commands, and the game's view into a scene. Start reading at `controls.py`."""
