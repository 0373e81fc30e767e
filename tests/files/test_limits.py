"""Up to the limits a scenario loads; past one it is refused by name."""

import tomllib

import pytest

from game.disk.errors import FileError
from game.scenario.reader import load_scenario
from tests.files.samples import faults, parsed


def field(width, height):
    return '[map]\nrows = """\n' + ("." * width + "\n") * height + '"""\n'


def goblin(name, x, y, more=""):
    return f'[[figures]]\nname = "{name}"\nside = "Side {x % 2}"\nlike = "goblin"\nat = [{x}, {y}]\n{more}\n'


def goblins(number):
    return "".join(goblin(f"Goblin {one}", one % 500, one // 500) for one in range(number))


@pytest.mark.parametrize("figures", [goblins(1000), goblin("Goblin", 200, 200, "count = 1000")], ids=["each", "one"])
def test_a_scenario_at_the_limits(figures):
    state = parsed(field(512, 512) + figures).start
    assert (state.board.width, state.board.height) == (512, 512)
    assert len({one.base for one in state.figures.values()}) == 1000


@pytest.mark.parametrize("size", [(513, 1), (1, 513)])
def test_too_big_a_map(size):
    (fault,) = faults(field(*size))
    assert "limit of 512 x 512" in fault


@pytest.mark.parametrize(
    "figures",
    [
        goblins(1001),
        goblin("Goblin", 0, 0, "count = 1001"),
        goblin("Goblin", 0, 0, "count = 1_000_000_000"),
        goblin("Goblin", 0, 0, 'count = 501\nmount = "horse"'),
    ],
    ids=["entries", "count", "huge count", "mounts"],
)
def test_too_many_figures(figures):
    (fault,) = faults(field(500, 3) + figures)
    assert "limit of 1,000 figures" in fault


def test_what_is_far_past_the_limits_is_not_even_parsed(monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    assert "limit of 512 x 512" in faults(field(2000, 2000))[0]
    assert "limit of 1,000 figures" in faults(field(500, 500) + goblins(20_000))[0]


def test_too_big_a_file(tmp_path):
    with (tmp_path / "vast.toml").open("wb") as file:
        file.truncate(200 * 2**20 + 1)
    with pytest.raises(FileError, match="limit of 200 MB"):
        load_scenario(tmp_path / "vast.toml")
