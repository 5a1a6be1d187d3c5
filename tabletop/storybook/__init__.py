"""The keepsake: games and their stories, as a web page and as a booklet."""
