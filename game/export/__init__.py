"""A scenario as a picture, a printable PDF or a Universal VTT map. None of it needs a display."""

import os

# pygame reads this as it is imported, and otherwise prints a banner among the command's own output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
