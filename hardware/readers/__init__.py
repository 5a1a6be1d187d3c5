"""Card readers. A driver only says what it sees; a poller makes inputs of that, and keeps it going."""
