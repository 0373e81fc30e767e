"""Figures that the GM adds from the stock, the library or the clipboard."""

import io
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.bot.players import computer
from game.engine.questions import RefusedError
from game.engine.rulings import Ruling
from game.files import saves
from game.files.library_files import library_folder
from game.files.library_text import library_as_text
from game.files.survivors import load_survivors, save_survivors
from game.scenario.reader import read_scenario
from game.table.gm_records import figure_text_of
from tests.common.test_gm_powers import STOCK, every_ruleset, log_of, rule, three_figures, weapons_of
from tests.designer.bestiary import REEVE

MOUNT = {"grid": "horse", "ranks": "horse", "modern": "motorcycle", "arc": "horse"}


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SPEARPOINT_HOME", str(tmp_path))


def rake(rules, strength=2):
    """A weapon's keys. Its strength is its level, or its number of dice."""
    return {"skill": "dagger", "level": strength} if rules == "arc" else {"damage": f"{strength}D4"}


def strength_of(battle, weapon):
    found = battle.state.weapons[weapon]
    return found.level if battle.rules.name == "arc" else found.damage.number


def hob(rules, heading="[figure]", more=""):
    keys = "\n".join(f"{key} = {json.dumps(value)}" for key, value in rake(rules).items())
    return f'{heading}\nname = "Hob"\nweapons = ["rake"]\n{more}\n[weapons.rake]\n{keys}\n'


def paste(battle, text, **fields):
    rule(battle, "add-pasted", text=text, option="Bo", at=(4, 4), **fields)


def why_not_paste(battle, text):
    return battle.cannot_rule(Ruling("add-pasted", text=text, option="Bo", at=(4, 4))).reason


def picture_file(path, colour):
    Image.new("RGB", (8, 8), colour).save(data := io.BytesIO(), "PNG")
    path.write_bytes(data.getvalue())
    return data.getvalue()


@every_ruleset
def test_every_stock_figure_can_be_added_and_is_the_figure_that_a_scenario_would_have(rules):
    start = three_figures(rules)
    for name in start.rules.setup.stock:
        battle, title = start.clone(), name.capitalize()
        battle.rule(Ruling("add", choice=name, option="Bo", at=(10, 2)))
        figures = [{"name": title, "like": name, "side": "Bo", "at": [10, 2]}]
        listed = read_scenario({"rules": rules, "map": {"rows": ["." * 20] * 12}, "figures": figures}, Path()).start
        for one in listed.figures.values():
            added = battle.state.figures[one.name]
            assert (added.base, added.mount, added.rider, added.is_steed) == (
                one.base,
                one.mount,
                one.rider,
                one.is_steed,
            )
            cards = [battle.rules.display.full_card(state, one.name) for state in (battle.state, listed)]
            assert (cards[0].parts, cards[0].gauges) == (cards[1].parts, cards[1].gauges)


@every_ruleset
def test_a_library_figure_brings_its_weapon_picture_and_mount_and_a_save_needs_no_library(rules):
    (folder := library_folder() / rules).mkdir(parents=True)
    pictures = [picture_file(folder / f"{colour}.png", colour) for colour in ("red", "blue")]
    more = f'picture = "red.png"\nmount = {{ like = "{MOUNT[rules]}", name = "Dobbin", picture = "blue.png" }}'
    (folder / "hob.toml").write_text(hob(rules, more=more))
    battle, text = three_figures(rules), library_as_text(rules).figures["Hob"]
    shutil.rmtree(library_folder())
    rule(battle, "add-from-library", text=text, option="Bo", at=(4, 4))
    battle = saves.load_save(saves.encode(battle).decode(), Path("elsewhere"))
    minis = {one.name: one for one in battle.rules.display.miniatures(battle.state)}
    assert [minis[name].look.picture for name in ("Hob", "Dobbin")] == pictures
    assert (minis["Hob"].mount, weapons_of(battle, "Hob"), strength_of(battle, "rake")) == ("Dobbin", (["rake"], []), 2)


def test_a_weapon_with_its_own_library_file_overrides_the_figures_copy_and_a_damaged_file_is_named():
    (folder := library_folder() / "grid").mkdir(parents=True)
    (folder / "hob.toml").write_text(hob("grid"))
    (folder / "rake.toml").write_text('[weapons.Rake]\ndamage = "3D4"')
    (folder / "torn.toml").write_text("[figure")
    battle, (figures, faults) = three_figures("grid"), library_as_text("grid")
    rule(battle, "add-from-library", text=figures["Hob"], option="Bo", at=(4, 4))
    assert strength_of(battle, weapons_of(battle, "Hob")[0][0]) == 3
    assert ["torn.toml" in fault for fault in faults] == [True]


@every_ruleset
@pytest.mark.parametrize("heading", ["", "[figure]", "[[figures]]\nside = 'Green'\nat = [99, 99]\narrives = 4"])
def test_a_figure_is_pasted_in_any_form_that_it_is_written_in(rules, heading):
    battle = three_figures(rules)
    # Without a heading, TOML has no way to write both `weapons = [...]` and [weapons.rake].
    paste(battle, hob(rules, heading) if heading else 'Name = "Hob"\r\nweapons = []')
    figure = battle.state.figures["Hob"]
    assert (figure.side, figure.base.corner, figure.out) == ("Bo", (4, 4), "")


@every_ruleset
def test_a_pasted_weapon_does_not_change_one_of_the_same_name(rules):
    battle = three_figures(rules, ada={"weapons": ["rake"]}, weapons={"rake": rake(rules, 1)})
    paste(battle, hob(rules))
    rule(battle, "add-pasted", text='name = "Nan"\nweapons = ["rake"]', option="Bo", at=(6, 6))
    assert [weapons_of(battle, name)[0] for name in ("Ada", "Hob", "Nan")] == [["rake"], ["rake (hob)"], ["rake"]]
    assert (strength_of(battle, "rake"), strength_of(battle, "rake (hob)")) == (1, 2)


@pytest.mark.parametrize(("rules", "keys"), [("grid", 'damage = "1D3"'), ("ranks", 'effect = "edge"\nskill = 5')])
def test_a_pasted_figure_has_its_own_spell_and_its_wounds(rules, keys):
    battle = three_figures(rules)
    paste(battle, f'[figure]\nname = "Hob"\nspells = ["zap"]\nwounds = {{ chest = 1 }}\n[spells.zap]\n{keys}')
    figure = battle.state.figures["Hob"]
    assert "zap" in battle.state.spells
    assert [getattr(spell, "name", spell) for spell in figure.profile.spells] == ["zap"]
    assert sum(figure.profile.hit_points) - sum(figure.hit_points) == 1


@every_ruleset
def test_several_figures_stand_round_the_square_under_names_of_their_own(rules):
    battle = three_figures(rules)
    paste(battle, f'[[figures]]\nname = "Bo"\n[[figures]]\nlike = "{STOCK[rules]}"\ncount = 2')
    added, title = list(battle.state.figures.values())[3:], STOCK[rules].capitalize()
    assert [one.name for one in added] == ["Bo 2", f"{title} 1", f"{title} 2"]
    assert len({one.base for one in added}) == 3
    assert [max(abs(one.base.x - 4), abs(one.base.y - 4)) for one in added] == [0, 1, 1]


@every_ruleset
def test_a_hidden_rider_is_added_to_a_battle_that_had_no_secrets_and_is_revealed_with_its_mount(rules):
    battle = three_figures(rules)
    before = log_of(battle, "Ada")
    paste(battle, f'name = "Hob"\nmount = {{ like = "{MOUNT[rules]}", name = "Dobbin" }}', visibility="hidden")
    assert (list(battle.view("Ada").figures), log_of(battle, "Ada")) == (["Ada", "Bo", "Cy"], before)
    rule(battle, "hide", "Hob")
    assert {"Hob", "Dobbin"} < battle.view("Ada").figures.keys()


@every_ruleset
def test_a_pasted_creature_fights_and_its_survivor_keeps_its_weapon(rules):
    battle = three_figures(rules, map={"walls": [[3, 0, 3, 12]]})  # so that Ada is not shot first
    paste(battle, figure_text_of(battle, json.dumps([REEVE])).toml)
    assert "eel fork" in [name.lower() for names in weapons_of(battle, "Marsh reeve") for name in names]
    save_survivors(battle, "Bo")
    faults = []
    survivors = {one.name: one for one in load_survivors(battle.rules, faults)}
    assert ("eel fork" in map(str.lower, survivors["Marsh reeve"].tables["weapons"]), faults) == (True, [])
    player = computer("quick", battle)
    while battle.question.figure != "Marsh reeve":
        battle.answer(player.decide(battle.view(battle.question.side), battle.question))
    assert battle.state.round <= 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "Paste a figure first."),
        ("# nothing", "there is no figure in it"),
        ('name = "Hob', "line 1"),
        ('[[figures]]\nname = "Hob"\nweapons = ["rake"]', 'line 3: figure "Hob", weapons: unknown weapon "rake"'),
        ('name = "Hob"\nwepons = []', 'the nearest known is "weapons"'),
        ('rules = "arc"\n[[figures]]\nname = "Hob"', 'for the "arc" rules, and this battle uses grid'),
        ('name = "Hob"\ncount = 61', "at most 60 figures"),
        ("figures = 3", "figures"),
        ('weapons = 3\n[figure]\nname = "Hob"', "weapons"),
    ],
)
def test_a_faulty_paste_is_refused_with_its_cause(text, message):
    assert message in why_not_paste(three_figures("grid"), text)


def test_faulty_creatures_are_refused_with_their_cause():
    with pytest.raises(RefusedError, match="JSON"):
        figure_text_of(three_figures("grid"), json.dumps([REEVE])[:-40])


@pytest.mark.parametrize(
    "keys", ['picture = "a.png"', 'PICTURE = { file = "a.png" }', 'Mount = { like = "horse", picture = "a.png" }']
)
def test_the_table_opens_no_file_that_a_paste_names(keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture_file(tmp_path / "a.png", "red")
    assert "cannot use a picture file" in why_not_paste(three_figures("grid"), f'name = "Hob"\n{keys}')
