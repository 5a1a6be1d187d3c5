"""What the buttons, the scans and the centre mean in each phase."""
