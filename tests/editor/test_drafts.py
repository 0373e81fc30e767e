import random
from pathlib import Path

import pytest

from game.board.base import Base
from game.board.map import TERRAIN, Wall
from game.disk.errors import FileError
from game.scenario.reader import load_scenario, parse_scenario, shipped_scenarios
from game.ui.editor.drafts import clips, figures, groups, map_edits, shapes
from game.ui.editor.drafts.checking import check_contents
from game.ui.editor.drafts.contents import blank_scenario, map_size, parse_contents, with_keys
from game.ui.editor.drafts.draft import ScenarioDraft

NOTED = '''# Tuesday's game
Title = "The mill"  # working title
briefing = "Hold the #1 mill."

[map]
# north is up
rows = """
........
..____..
..____..
........
........
"""
walls = [
  [2, 1, 6, 1],  # the north wall
  [2, 3, 6, 3],  # the south wall
]
doors = [{ at = [3, 3, 4, 3], state = "locked" }]

# Sam plays her
[[figures]]
name = "Ada"
side = "Red"  # for now
like = "swordsman"
at = [0, 0]

# the villain
[[figures]]
NAME = "Rook"
side = "Blue"
like = "lancer"
at = [5, 4]  # by the stream
# the end
'''
COMMENTS = [line[line.index("# ") :] for line in NOTED.splitlines() if "# " in line]


def random_edit(contents, dice):
    width, height = map_size(contents)
    one, other = ((dice.randrange(width), dice.randrange(height)) for _ in range(2))
    area, stands = shapes.box_between(one, other), figures.placed_figures(contents)
    stand = dice.choice(stands) if stands else None
    side = dice.choice(["Red", "Blue"])
    edits = [
        lambda: map_edits.paint_areas(contents, "rows", [area], dice.choice(list(TERRAIN))),
        lambda: map_edits.paint_areas(
            contents, "heights", shapes.flood_fill(map_edits.read_draft_map(contents), one), dice.choice(".12")
        ),
        lambda: map_edits.build_walls(
            contents, shapes.walls_round_box(*one, *other), dice.choice(["walls", "windows", "doors", "none"])
        ),
        lambda: map_edits.with_light_or_note(contents, "notes", one, text=f'A "trap"\n\\ {dice.random()}'),
        lambda: map_edits.with_light_or_note(contents, "lights", one, radius=4),
        lambda: figures.with_figure_added(contents, {"name": "Orc", "side": side, "like": "orc", "at": list(one)}),
        lambda: groups.without_figure(contents, stand) if stand else contents,
        lambda: (
            figures.with_figure_moved(contents, stand, one[0] - stand.base.x, one[1] - stand.base.y)
            if stand
            else contents
        ),
        lambda: figures.with_side_keys(contents, side, **{dice.choice(clips.ZONES): list(area)}),
        lambda: clips.paste_clip(contents, clips.mirror_clip(clips.copy_area(contents, area)), *other),
        lambda: clips.clear_area(contents, area),
        lambda: clips.resize_map(contents, Base(dice.randint(-1, 1), 0, dice.randint(6, 9), dice.randint(5, 7))),
        lambda: with_keys(contents, briefing=dice.choice(["", "One\n\nTwo", "Three"]), fog=dice.random() < 0.5),
    ]
    return dice.choice(edits)()


def test_500_random_edits_undo_and_redo_to_identical_files():
    draft, dice = ScenarioDraft(NOTED), random.Random(1)
    history, files = [draft.contents], {0: NOTED}
    while len(history) <= 500:
        draft.change(random_edit(draft.contents, dice))
        if draft.contents is not history[-1]:
            history.append(draft.contents)
            if len(history) % 10 == 1:
                files[len(history) - 1] = text = draft.text
                assert parse_contents(text) == draft.contents
                assert all(text.count(comment) == 1 for comment in COMMENTS)
    # A file depends on nothing but the contents, whose printed form is quick enough to compare at every step.
    printed = [repr(contents) for contents in history]
    for move, steps in (draft.undo, range(499, -1, -1)), (draft.redo, range(1, 501)):
        for step in steps:
            move()
            assert repr(draft.contents) == printed[step]
            assert step % 50 or draft.text == files[step]
    assert not draft.can_redo


def test_comments_stay_beside_what_they_were_written_about():
    draft = ScenarioDraft(NOTED)
    contents = map_edits.paint_areas(with_keys(draft.contents, title="The ford", fog=True), "rows", [Base(0, 4)], "t")
    contents = map_edits.build_walls(contents, shapes.walls_round_box(0, 2, 1, 2), "walls")
    contents = figures.with_entry_replaced(contents, 0, {**contents["figures"][0], "name": "Eda", "prone": True})
    draft.change(figures.with_figure_added(contents, {"name": "Orc", "side": "Blue", "like": "orc", "at": [7, 0]}))
    for kept in (
        '# Tuesday\'s game\nTitle = "The ford"  # working title',
        "# north is up\nrows",
        "[2, 3, 6, 3],  # the south wall",
        '# Sam plays her\n[[figures]]\nname = "Eda"\nside = "Red"  # for now',
        'prone = true\n\n# the villain\n[[figures]]\nNAME = "Rook"',
    ):
        assert kept in draft.text
    assert list(parse_scenario(draft.text, Path("mill.toml")).start.figures) == ["Eda", "Rook", "Rook's horse", "Orc"]


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_scenario_opens_as_a_copy_without_warnings(name):
    draft = ScenarioDraft.open(shipped_scenarios()[name])
    assert draft.path is None
    assert draft.text == shipped_scenarios()[name].read_text()
    assert check_contents(draft.contents, draft.expected_path).concerns == []


def test_four_turns_and_two_mirrorings_change_nothing():
    clip = clips.copy_area(parse_contents(NOTED), Base(0, 0, 8, 5))
    turned = clips.rotate_clip(clip)
    start = check_contents(turned, Path()).scenario.start
    assert (start.figures["Ada"].base, start.figures["Rook"].base) == (Base(4, 0), Base(0, 5, 1, 2))
    assert turned["map"]["doors"] == [{"at": [2, 3, 2, 4], "state": "locked"}]
    assert clips.rotate_clip(clips.rotate_clip(clips.rotate_clip(turned)))["map"] == clip["map"]
    assert clips.mirror_clip(clips.mirror_clip(clip)) == clip


def test_resizing_carries_everything_along():
    contents = figures.with_side_keys(parse_contents(NOTED), "Red", hold=[6, 0, 2, 2], fell="Rook")
    grown = clips.resize_map(contents, Base(-2, -1, 9, 4))
    assert map_size(grown) == (9, 4)
    assert [one["at"] for one in grown["figures"]] == [[2, 1]]
    assert grown["sides"] == [{"name": "Red", "hold": [8, 1, 1, 2]}]
    assert grown["map"]["doors"][0]["at"] == [5, 4, 6, 4]


def test_walls_hold_in_a_fill():
    contents = map_edits.build_walls(blank_scenario(6, 4), shapes.walls_round_box(1, 1, 4, 3), "walls")
    inside, outside = (shapes.flood_fill(map_edits.read_draft_map(contents), at) for at in ((2, 2), (0, 0)))
    assert sorted(inside) == [Base(1, 1, 3), Base(1, 2, 3)]
    assert sum(run.width for run in outside) == 18


def test_a_walled_in_figure_and_an_unreachable_objective_are_pointed_out():
    contents = map_edits.build_walls(parse_contents(NOTED), shapes.walls_round_box(0, 0, 1, 1), "walls")
    contents = figures.with_side_keys(contents, "Blue", hold=[0, 0, 1, 1])
    assert [concern.text for concern in check_contents(contents, Path()).concerns] == [
        "Ada is walled in: it cannot walk to any enemy.",
        "No figure of Blue can walk to the ground that it must hold.",
    ]
    assert not check_contents(
        map_edits.build_walls(contents, shapes.walls_round_box(0, 1, 1, 1), "doors"), Path()
    ).concerns


@pytest.mark.parametrize("old, new", [("at = [0, 0]", 'at = "here"'), ("..____..", "..__?"), ("[map]", "[map")])
def test_a_file_that_cannot_be_drawn_is_refused_with_the_readers_faults(old, new):
    Path("bad.toml").write_text(NOTED.replace(old, new))
    with pytest.raises(FileError) as refusal:
        ScenarioDraft.open(Path("bad.toml"))
    with pytest.raises(FileError) as reading:
        load_scenario("bad.toml")
    assert refusal.value.faults == reading.value.faults


def test_a_figure_is_not_walled_in_before_it_has_an_enemy():
    contents = map_edits.build_walls(blank_scenario(9, 9), shapes.walls_round_box(0, 0, 1, 1), "walls")
    contents = figures.with_figure_added(contents, {"name": "Ada", "side": "Red", "at": [0, 0]})
    assert [concern.text for concern in check_contents(contents, Path()).concerns] == [
        "A battle needs figures on two sides."
    ]


def test_a_crop_cuts_walls_short_and_keeps_what_is_on_its_rim():
    contents = map_edits.build_walls(blank_scenario(9, 9), [Wall(0, 2, 9, 2), Wall(1, 0, 1, 9)], "walls")
    contents = map_edits.build_walls(contents, [Wall(5, 3, 5, 4), Wall(3, 4, 3, 6)], "doors", state="locked")
    contents = map_edits.paint_areas(contents, "heights", [Base(4, 4, 5, 5)], "2")
    assert clips.resize_map(contents, Base(2, 2, 3, 3))["map"] == {
        "rows": "...\n...\n...",
        "heights": "...\n...\n..2",
        "walls": [[0, 0, 3, 0]],
        "doors": [{"at": [3, 1, 3, 2], "state": "locked"}, {"at": [1, 2, 1, 3], "state": "locked"}],
    }


def test_numbers_written_as_text_can_be_edited_and_stay_as_written_until_they_are():
    Path("loose.toml").write_text("""
round_limit = "20"
fog = "no"
sides = { name = "Red", exit = ["0", "0", 1, 2.0] }
figures = [
  { name = "Ada", side = "Red", at = ["1", "0"], hidden = "no" },
  { name = "Grub", side = "Blue", at = [["3", "0"], [3, "1"]] },
]
[map]
rows = ["....", "...."]
walls = ["2", "0", "2", "1"]
lights = { at = ["0", "1"], radius = "4 m" }
""")
    draft = ScenarioDraft.open(Path("loose.toml"))
    assert (draft.contents["fog"], draft.contents["figures"][0]["hidden"]) == (False, False)
    draft.change(clips.resize_map(draft.contents, Base(-1, 0, 5, 2)))
    draft.save(Path("loose.toml"))
    start = load_scenario("loose.toml").start
    assert [one.base.corner for one in start.figures.values()] == [(2, 0), (4, 0), (4, 1)]
    assert start.board.map.walls == (Wall(3, 0, 3, 1),)
    assert start.board.map.lamps == (((1, 1), 4),)
    assert start.terms.sides["Red"].exit == Base(1, 0, 1, 2)
    assert 'round_limit = "20"' in Path("loose.toml").read_text()
