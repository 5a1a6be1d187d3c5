"""A table with no hardware: simulated parts, a tray of cards, bots, and the demo."""
