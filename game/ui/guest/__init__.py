"""Joining a friend's table in the window. It has only a seat's records, and is imported only when needed."""
