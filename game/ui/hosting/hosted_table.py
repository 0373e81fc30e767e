"""A table that this window is hosting, which must be served whatever the window shows."""

from functools import partial

from game.net.hosting import Hosting
from game.ui.hosting.lobby import LobbyDialog
from game.ui.local_table import open_battle_screen
from game.ui.result import ResultScreen
from game.ui.screen import Host
from game.ui.widgets import Button


class HostedTable:
    """The host's `Connection`. Making one opens the battle's screen."""

    def __init__(self, host: Host, hosting: Hosting) -> None:
        self._host, self.hosting = host, hosting
        self._keeps_invitations = True
        self._screen = open_battle_screen(host, hosting.table, None)

    def keep_up(self, seconds: float) -> bool:
        host, screen, client = self._host, self._screen, self._screen.client
        # The computer waits for the host's animations, or Pause would come too late to hold anything.
        is_held = client.is_paused or client.prompt.is_gm_view or client.playback.is_animating
        self.hosting.pump(lets_computer_play=not is_held)
        if self._is_showing_too_much:
            client.hand_over()
            return True
        if isinstance(host.screen, ResultScreen) and not self.hosting.table.battle.outcome:
            host.show(screen)  # a GM has wound the battle back
        return screen.keep_up(seconds)

    def show_lobby(self) -> None:
        self._host.ask(LobbyDialog(self._host, self.hosting, self._stop_hosting))

    def close(self) -> None:
        self.hosting.close(forgets=not self._keeps_invitations)

    def way_back(self) -> tuple[str, list[Button]]:
        autosaver, told = self.hosting.table.autosaver, "The table has been closed, and your guests disconnected."
        if not (autosaver and autosaver.path):
            return told, []
        again = Button("Carry on", partial(self._host.open, autosaver.path), "Enter", is_main=True)
        return f"{told} Carry on offers to host it again from its autosave, with the same invitations.", [again]

    def _stop_hosting(self) -> None:
        """Close the table for good, and go on with the battle at this screen."""
        self._keeps_invitations = False
        self._host.play(self.hosting.table)

    @property
    def _is_showing_too_much(self) -> bool:
        """Whether the screen is waiting to be handed over while it shows what no side that is played here knows."""
        client = self._screen.client
        if not client.prompt.hand_over or client.blank_for:
            return False
        sees = client.playback.role.sees
        return not (sees and set(sees) <= set(self.hosting.table.local_sides))
