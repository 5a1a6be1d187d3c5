"""The keepsake: finished games as a web page and a booklet, and sharing them with phones."""
