"""Hosting a table in the window. It is imported only when needed, since the network's libraries are slow to load."""
