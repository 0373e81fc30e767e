"""The dialog that takes an invitation and a name, and the one that shows how joining is going."""

from collections.abc import Callable, Sequence

from game.net.invitation import Invitation, NetError
from game.net.remote_seat import RemoteSeat
from game.ui import theme
from game.ui.canvas import Column
from game.ui.dialogs import Dialog
from game.ui.form_dialog import FormDialog, TextRow
from game.ui.screen import Host
from game.ui.textbox import TextBox, clipboard
from game.ui.widgets import Button, draw_meter

_LONGEST_NAME = 30


class JoinDialog(FormDialog):
    """After a failure, it opens with the `invitation` that was tried and the `fault` that was met."""

    def __init__(self, host: Host, join: Callable[[RemoteSeat], None], invitation: str = "", fault: str = "") -> None:
        super().__init__(host, "Join a friend's table", "Join")
        self._join, self._invitation = join, TextBox(invitation)
        self._name = TextBox(host.settings.player_name, longest=_LONGEST_NAME)
        self.buttons.insert(0, Button("Paste the invitation", self._paste_invitation, "Ctrl+V"))
        self.introduction = 'Paste the line that the host sent you, which begins with "spearpoint://".'
        self.footnote, self.fault = "The others see you by this name. You need none of the host's files.", fault

    def rows(self) -> Sequence[TextRow]:
        return [TextRow("Invitation", self._invitation), TextRow("Your name", self._name)]

    def submit(self) -> None:
        try:
            invitation = Invitation.parse(self._invitation.text)
        except NetError as error:
            self.refuse(str(error))
        else:
            self.host.change(player_name=self._name.text.strip())
            self._join(RemoteSeat(invitation, self.host.settings.player_name))

    def _paste_invitation(self) -> None:
        if text := clipboard():
            self._invitation.set_text("")
            self._invitation.type(text)
        else:
            self.refuse("There is no text on the clipboard. Copy the invitation first.")


def describe_download(seat: RemoteSeat) -> str:
    """Return a sentence on the pictures that are on their way, or "" if none are."""
    arrived, due = seat.download
    return f"Pictures are arriving: {arrived / 1e6:.1f} of {due / 1e6:.1f} MB." if due else ""


def show_joining_progress(host: Host, seat: RemoteSeat) -> None:
    """Show a dialog with a progress bar and Cancel, which goes back to the menu and so closes the seat."""

    def draw_progress(column: Column) -> None:
        arrived, due = seat.download
        column.paragraph(describe_download(seat) or f"Connecting to {seat.invitation.place}…")
        column.skip(theme.PAD)
        draw_meter(column.canvas, column.take(column.canvas.px(10)), arrived / max(due, 1), theme.GOLD)

    host.ask(Dialog(host, "Joining", draw_progress, [Button("Cancel", host.menu, "Esc")]))
