"""The table's side of the web server: who has joined, the phones' jury, and the link to its process."""
