"""Card readers. A driver only says what it sees; a station makes inputs of that, and keeps it going."""
