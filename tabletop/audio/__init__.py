"""What the table plays aloud."""
