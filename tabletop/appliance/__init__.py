"""The table as a systemd service on a Raspberry Pi."""
