"""Names that need invisible characters, or characters newer than Python's tables."""

from pathlib import Path

import pytest

from game.disk.errors import FileError
from game.engine.battle import Battle
from game.files.saves import open_battle, save_battle
from game.scenario.reader import parse_scenario
from game.schema.reading import known
from tests.files.samples import changed

PERSIAN = "نیزه\u200cدار"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("name", [PERSIAN, "\U0001face Moose", "\U0001faff Unassigned", SCOTLAND, "דוד\u200f"])
def test_a_name_is_kept_through_a_save(name, tmp_path):
    save_battle(Battle(parse_scenario(changed("Ada", name), Path("ford.toml")), 1), tmp_path / "ford.spearpoint")
    assert name in open_battle(tmp_path / "ford.spearpoint").state.figures


def test_a_name_is_found_when_typed_without_its_non_joiner():
    assert known("نیزهدار", [PERSIAN, "Grub"], "figure") == PERSIAN


@pytest.mark.parametrize("name", ["\u200c", "\u200d", "A\u202eda"])
def test_a_name_that_is_invisible_or_reverses_the_words_after_it_is_refused(name):
    with pytest.raises(FileError, match="printable"):
        parse_scenario(changed("Ada", name), Path("ford.toml"))
