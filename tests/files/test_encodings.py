"""Names come through whole in each encoding that a text editor may have used."""

import pytest

from game.disk.read_write import read_text
from tests.files.samples import changed

ODD = [
    "Zoë",
    "Иван",
    "محمد",
    "李",
    "🐉🗡️",
    "ǅ͜͡ǅ ₂ ╬═╗",
    "Ã©",
    "a\x1b\x07b",
    "می\u200cرود",
    "½",
    "\U0001faff",
    "דוד\u200f",
]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1251", name) for name in ("Иван", "Пётр Великий")),
        *(("cp1252", name) for name in ("Éowyn", "Señor Müller", "Rook\u2019s", "Björn Åke", "Þórr")),
        *((encoding, name) for encoding in ("utf-8", "utf-8-sig", "utf-16") for name in ODD),
    ],
)
def test_a_name_is_read_as_it_was_typed(tmp_path, encoding, name):
    (tmp_path / "ford.toml").write_bytes((text := changed("Ada", name)).encode(encoding))
    assert read_text(tmp_path / "ford.toml") == text
