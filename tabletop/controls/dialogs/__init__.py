"""Menus and questions, each a function or a small class that makes a sheet."""
