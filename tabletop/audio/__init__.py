"""Sound out and in: the tunes, the spoken host, and the microphone."""
