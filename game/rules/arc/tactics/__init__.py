"""How the computer rates its answers."""
