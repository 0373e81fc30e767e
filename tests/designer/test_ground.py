"""Generated maps, and what the editor asks the rules."""

from pathlib import Path

import pytest

from game.board.base import Base
from game.board.generator import KINDS, generate
from game.board.paths import places_nearest_first
from game.scenario.reader import read_scenario
from tests.designer.bestiary import RULES, staged


@pytest.mark.parametrize("kind", KINDS)
def test_a_generated_map_is_valid_and_connected(kind):
    for seed, (width, height) in enumerate([(1, 1), (5, 3), (9, 9), (12, 7), (14, 26), (30, 20), (36, 40)]):
        board = read_scenario({"map": generate(kind, width, height, seed)}, Path("test.toml")).start.board
        board = board.with_doors(tuple("open" for _ in board.doors))
        ground = {at for at in Base(0, 0, width, height).squares() if board.fits(Base(*at))}
        assert (board.width, board.height) == (width, height)
        assert len(ground) > width * height // 3
        assert {place.corner for place in places_nearest_first(board, Base(*min(ground)))} == ground


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_settles_the_map(kind):
    assert generate(kind, 20, 14, 1) == generate(kind, 20, 14, 1) != generate(kind, 20, 14, 2)


def test_each_option_field_is_a_key_with_that_default():
    usual = staged([], {}).start.options
    assert {field.name: field.default for field in RULES.setup.option_keys} == usual._asdict()


@pytest.mark.parametrize("like", ["swordsman", "lancer"])
def test_charge_origins_agree_with_the_tape(like):
    rows = ["." * 15, "......#........", "." * 15]

    def state(at):
        return staged([{"name": "A", "like": like, "at": at}, {"name": "B", "at": [11, 1]}], {}, rows=rows).start

    origins = RULES.display.charge_origins(state([0, 0]), "A")
    for at in (0, 0), (4, 1), (4, 0), (7, 0), (7, 1), (5, 2), (13, 2):
        assert (at in origins) == RULES.display.measure(state(list(at)), "A", "B")["charge"]["allowed"], at
    assert origins
