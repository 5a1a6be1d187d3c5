"""The game on the table, the events that it announces, and the table's options and seats."""
