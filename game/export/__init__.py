"""Exports a scenario or a save as a picture, a printable PDF or a Universal VTT map. It needs no display."""

import os

# pygame reads this as it is imported, and otherwise prints a banner among the command's own output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
