"""The window: screens and input."""

import os

# pygame reads this as it is imported, and otherwise prints a banner among the game's own output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
