"""Key presses, made the same on every keyboard layout and system before any screen sees them."""

import pygame

CTRL_KEYS = (pygame.K_LCTRL, pygame.K_RCTRL, pygame.K_LGUI, pygame.K_RGUI)  # the last two are a Mac's Cmd

_CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI
_ALT = pygame.KMOD_ALT | pygame.KMOD_MODE  # AltGr is one of these, on Windows with Ctrl as well
_SIGNS = frozenset("[],.?+-=")  # the punctuation that shortcuts use
_LAST_LATIN = "\u024f"
_DIGIT_ROW = {getattr(pygame, f"KSCAN_{digit}"): digit for digit in "1234567890"}
_US_LETTERS = {getattr(pygame, f"KSCAN_{letter.upper()}"): letter for letter in "abcdefghijklmnopqrstuvwxyz"}
_US_SIGNS = {
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_MINUS: "-",
}
# Greek has a semicolon where Q is, and Hebrew has punctuation where Q and W are.
_IN_PLACE_OF_LETTERS = {(pygame.KSCAN_Q, ";"), (pygame.KSCAN_Q, "/"), (pygame.KSCAN_W, "'")}
_NAMES = {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_HOME: "Home",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_PAGEDOWN: "PgDn",
    pygame.K_END: "End",
    pygame.K_DELETE: "Delete",
    **{getattr(pygame, f"K_F{number}"): f"F{number}" for number in range(1, 13)},
}


class LastPress:
    """The modifier keys that were held with the key being handled. In a slow frame they may have been let go since."""

    has_ctrl = has_shift = False


def is_ctrl_held() -> bool:
    return _means_ctrl(pygame.key.get_mods())


def standardised(event: pygame.Event) -> pygame.Event:
    """Return the key press with KMOD_CTRL set for Cmd and not for AltGr, and record its modifiers in `LastPress`."""
    mod = event.mod & ~_CTRL | pygame.KMOD_LCTRL * _means_ctrl(event.mod)
    LastPress.has_ctrl, LastPress.has_shift = _means_ctrl(mod), bool(mod & pygame.KMOD_SHIFT)
    return pygame.Event(event.type, event.dict | {"mod": mod})


def key_name(event: pygame.Event) -> str:
    """Return the key's name as buttons show it, such as "A", "Space" or "Ctrl+S", or "" if no shortcut could use it."""
    if event.key in _NAMES:
        return _NAMES[event.key]
    if event.mod & _ALT:
        return event.unicode if event.unicode in _SIGNS else ""  # many layouts have [ and ] only with AltGr
    character = _shortcut_character(event)
    if not (character.isalpha() and _means_ctrl(event.mod)):
        return character.upper()
    return "Ctrl+Y" if character == "z" and event.mod & pygame.KMOD_SHIFT else f"Ctrl+{character.upper()}"


def _means_ctrl(mod: int) -> bool:
    """Say whether the modifiers are Ctrl or a Mac's Cmd, and not AltGr."""
    return bool(mod & _CTRL) and not mod & _ALT


def _shortcut_character(event: pygame.Event) -> str:
    """Return what the key types if a shortcut could use that, and otherwise what a US keyboard has in its place."""
    place, is_shifted = event.dict.get("scancode", 0), event.mod & pygame.KMOD_SHIFT
    unshifted = chr(event.key) if " " < chr(min(event.key, 0xFFFF)) < "\uffff" else ""
    typed: str = event.unicode.lower() if event.unicode > " " else unshifted  # Ctrl makes a control character
    if place in _DIGIT_ROW:
        return typed if is_shifted and typed in ("?", "+", "-") else _DIGIT_ROW[place]
    if typed in _SIGNS or (typed.isascii() and typed.isalnum()):
        return typed
    if place in _US_LETTERS and (max(typed, unshifted) > _LAST_LATIN or (place, unshifted) in _IN_PLACE_OF_LETTERS):
        return _US_LETTERS[place]
    if unshifted.isascii() and unshifted.isalpha():  # Windows reports a Latin letter under every layout
        return unshifted
    return "" if is_shifted else _US_SIGNS.get(place, "")
