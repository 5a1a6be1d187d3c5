"""What phones may do at the table, and what each is shown."""
