"""A host's window and its guests' windows in one process, on the loopback interface."""

import socket
import time

import pygame

from game.engine.battle import Battle
from game.ui.battle import BattleScreen
from tests.net.loopback import PATIENCE
from tests.table import figure, scenario
from tests.ui.player import Player

WALLED = ["." * 6 + "#" + "." * 5] * 8


def fight(**keys) -> Battle:
    """Ada of Red is asked first, then Bea of Red, then Grub of Blue. With rows=WALLED a wall parts the sides."""
    quickness = {"Ada": (1, 1, "Red", 18), "Bea": (1, 5, "Red", 11), "Grub": (9, 1, "Blue", 3)}
    figures = [figure(name, x, y, side, stats={"INT": n, "DEX": n}) for name, (x, y, side, n) in quickness.items()]
    return Battle(scenario(*figures, **keys), 1)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Party:
    def __init__(self) -> None:
        self.players: list[Player] = []

    def add(self, player: Player) -> Player:
        self.players.append(player)
        return player

    def host(self, battle: Battle | None = None, choose: str = "", **computers: str) -> Player:
        """Start hosting in mid-battle as Hal, on a free port. `choose` is the keys pressed on the row "You play"."""
        player = self.add(Player(battle or fight(), **computers))
        if player.screen.client.blank_for:
            player.key("Enter")
        player.key("F9")
        player.type("Hal")
        player.keys(f"Tab {choose}")
        start_on_port(player, 0)
        assert "Lobby" in player.words
        return player

    def join(self, invitation: str, name: str = "Gil") -> Player:
        """Paste an invitation into Join, and wait until the guest is seated or refused."""
        player = self.add(Player())
        pygame.scrap.put_text(invitation)
        player.keys("J Ctrl+V Tab Ctrl+A")
        player.type(name)
        player.key("Enter")
        self.until(lambda: isinstance(player.window.screen, BattleScreen) or not player.window.connection)
        return player

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while True:
            for player in self.players:
                player.window.update(0.05)
            if found := condition():
                return found
            assert time.monotonic() < deadline, [player.words for player in self.players]
            time.sleep(0.002)

    def shows(self, player: Player, words: str) -> None:
        self.until(lambda: words in player.words)

    def close(self) -> None:
        for player in reversed(self.players):
            player.window.quit()


def start_on_port(player: Player, port: int) -> None:
    player.press("Port")
    player.key("Ctrl+A")
    player.type(str(port))
    player.key("Enter")


def invitations(player: Player) -> list[str]:
    """Those that the lobby shows."""
    return [word for word in player.words.split() if word.startswith("spearpoint://")]


def port_of(player: Player) -> int:
    return player.window.connection.hosting.record.port
