"""A table's seats over a socket. The host holds the battle and the dice, and each guest holds only a seat."""
