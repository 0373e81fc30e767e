"""The editor's dialogs for typing a name, a number or a longer text."""

from collections.abc import Callable

from game.disk.errors import FileError
from game.scenario.roster import LONGEST_NAME
from game.ui import theme
from game.ui.canvas import Action
from game.ui.dialogs import message
from game.ui.editor.context import EditorContext
from game.ui.input_dialogs import InputDialog
from game.ui.screen import Host
from game.ui.textarea import TextArea
from game.ui.textbox import TextBox
from game.ui.widgets import Button


class TextDialog(InputDialog):
    """Asks for text, and passes it to `on_done`, which may raise ValueError or FileError to refuse it."""

    def __init__(
        self, host: Host, title: str, note: str, text: str, on_done: Callable[[str], object], *, is_long: bool = False
    ) -> None:
        size, field = ((680, 260), TextArea(text)) if is_long else ((520, theme.BUTTON), TextBox(text))
        super().__init__(host, title, note, "Done", size, field)
        self._give, self._is_long, self._first_text = on_done, is_long, self.field.text
        if is_long:
            self.buttons[-1] = Button("Done", self.submit, "Ctrl+S", is_main=True)

    def submit(self) -> None:
        """Pass the text to `on_done` and close, or stay open and show why `on_done` refused it."""
        try:
            self._give(self.field.text.strip())
        except (ValueError, FileError) as error:
            self.host.tell(str(error).partition("\n")[0])
        else:
            self.host.dismiss(self)

    def _close(self, then: Action | None = None) -> None:
        """Close without handing over the text, after asking if a long text has been changed."""
        if self._is_long and self.field.text.strip() != self._first_text.strip():
            buttons = [Button("Discard", self._discard_text, "D"), Button("Keep typing", None, "Enter", is_main=True)]
            message(self.host, "Discard what you have typed?", "Your changes to this text will be lost.", buttons)
        else:
            self._discard_text()

    def _discard_text(self) -> None:
        self.host.dismiss(self)


class LongTextDialog(TextDialog):
    """Asks for a briefing or a note, which is kept if the window is closed or a file is dropped on it meanwhile."""

    def __init__(
        self, context: EditorContext, title: str, note: str, text: str, on_done: Callable[[str], object]
    ) -> None:
        def give_if_changed(typed: str) -> None:
            context.finish_typing = None
            if typed != text.strip():
                on_done(typed)

        super().__init__(context.host, title, note, text, give_if_changed, is_long=True)
        self._context, context.finish_typing = context, self.submit

    def _discard_text(self) -> None:
        self._context.finish_typing = None
        super()._discard_text()


def typed_name(text: str) -> str:
    """Return the name of a figure or a side with its spaces tidied. Raises ValueError if it is empty or too long."""
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"A name needs 1 to {LONGEST_NAME} characters.")
    return name
