"""The window: screens and input."""

import os

# pygame reads this as it is imported, and otherwise prints a banner among the game's own output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# SDL would turn SIGTERM into a request to close, which a battle answers by asking the player.
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
