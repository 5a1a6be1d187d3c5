"""Inputs in; commands and a scene out. `controls.Controls` is the way in."""
