"""Draws scenes, and reads fingers and keys. With `audio`, the only code that knows pygame."""
