import json

from typer.testing import CliRunner

from game.cli.commands import app


def test_check_warns_of_a_blow_that_cannot_land_within_the_round(tmp_path):
    # The least DEX and SIZ are ranks 4 and 3 or more, and with a weapon of rank 4 that is past the tenth.
    (path := tmp_path / "a.toml").write_text(
        'rules = "ranks"\n[map]\nrows = ".."\n[weapons.pin]\ndamage = 1\nrank = 4\n'
        '[[figures]]\nname = "Slug"\nside = "Red"\nat = [0, 0]\nstats = { DEX = 1, SIZ = 6 }\nweapons = ["pin"]\n'
    )
    assert "Warning: Slug's pin lands on rank" in CliRunner().invoke(app, ["check", str(path)]).output
    assert len(json.loads(CliRunner().invoke(app, ["check", str(path), "--json"]).output)["warnings"]) == 1
