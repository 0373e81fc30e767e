"""Long text that is being typed when the window is closed, or a file is dropped on it, is not lost."""

from collections.abc import Callable

from game.ui.editor.asking import TextDialog
from game.ui.editor.context import EditorContext


class ProseDialog(TextDialog):
    """The window takes it away without a word in those cases, so the editor knows how to finish it."""

    def __init__(self, context: EditorContext, title: str, note: str, text: str, give: Callable[[str], object]) -> None:
        def done(typed: str) -> None:
            context.finish_typing = None
            if typed != text.strip():
                give(typed)

        super().__init__(context.host, title, note, text, done, is_long=True)
        self._bench, context.finish_typing = context, self.submit

    def _discard(self) -> None:
        self._bench.finish_typing = None
        super()._discard()
