"""Draws scenes, and reads fingers and keys. With the sound, the only code that knows pygame."""
