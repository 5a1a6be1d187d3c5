"""Menus and questions. Each is a function or a method that builds a `Dialog` afresh for every scene."""
