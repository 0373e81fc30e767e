"""The GM's editor."""

from game.ui.editor.screen import Editor

__all__ = ["Editor"]
