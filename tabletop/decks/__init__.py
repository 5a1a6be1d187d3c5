"""Decks: our own, the owner's, their tags, their spreadsheets and their print-outs."""
