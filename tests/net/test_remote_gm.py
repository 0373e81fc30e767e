"""A GM who rules from another computer."""

import base64
import io
import random

from PIL import Image

from game.engine.rulings import Ruling
from game.view import requests


def test_a_remote_gm_adds_a_figure_with_a_large_picture_and_rolls_in_secret(host):
    table = host()
    gm, player = table.seat("gm"), table.seat("player", "Red")
    Image.frombytes("RGB", (300, 300), random.Random(1).randbytes(270_000)).save(picture := io.BytesIO(), "PNG")
    text = f'name = "Hob"\npicture = {{ data = "{base64.b64encode(picture.getvalue()).decode()}" }}'
    assert table.ask(gm, requests.MakeRuling(Ruling("roll", text="3D6", visibility="secret"))) is None
    assert table.ask(gm, requests.MakeRuling(Ruling("add-from-library", text=text, option="Blue", at=(5, 5)))) is None
    for sitter in gm, player:
        shown = table.until(lambda sitter=sitter: [m for m in sitter.catch_up().position.miniatures if m.name == "Hob"])
        assert shown[0].look.picture == picture.getvalue()
    assert ["3D6" in str(sitter.updates) for sitter in (gm, player)] == [True, False]
