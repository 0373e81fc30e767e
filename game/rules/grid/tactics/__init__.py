"""How the computer rates its answers under these rules. It sees only a view, and rolls no dice."""
