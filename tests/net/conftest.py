import pytest

from game.engine.battle import Battle
from game.engine.seating import Seating
from game.table.table import Table
from tests.net.loopback import Loopback
from tests.table import figure, scenario


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Gives a function that hosts a table, or a small fight in which Ada of Red is asked first, then Bea, then Grub."""
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path / "home"))
    opened = []

    def start(table=None, computers=None, **keys):
        quickness = {"Ada": (1, 1, "Red", 18), "Bea": (1, 5, "Red", 11), "Grub": (9, 1, "Blue", 3)}
        figures = [figure(name, x, y, side, stats={"INT": n, "DEX": n}) for name, (x, y, side, n) in quickness.items()]
        table = table or Table(Battle(scenario(*figures, **keys), 1), Seating(computers or {}), has_screen=False)
        opened.append(Loopback(table))
        return opened[-1]

    start.opened = opened
    yield start
    for one in opened:
        one.close()
