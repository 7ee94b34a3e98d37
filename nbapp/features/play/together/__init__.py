"""One game on several devices: inviting, joining, and who is at the table."""
