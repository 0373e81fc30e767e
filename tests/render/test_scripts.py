"""Text in other scripts: its order, its joins, and what no font has."""

from pathlib import Path

import pygame
import pytest

from game.render.missing_letters import font_warnings
from game.render.scripts import is_right_to_left, runs, without_a_font
from game.render.text import TextStyle, shortened, text_image, width_of, wrapped
from game.scenario.reader import load_scenario, parse_scenario, shipped_scenarios
from tests.files.samples import changed

TYPE, WHITE = TextStyle(40), (255, 255, 255)
DAVID, SARAH, KNIGHT = "דוד", "שרה", "فارس"


def words_from_the_left(text):
    return [word for run in runs(text) for word in run.text.split()[:: -1 if run.is_right_to_left else 1]]


def blots(text):
    """The separate pieces of ink, from the left."""
    mask = pygame.mask.from_surface(text_image(text, TYPE, WHITE), 60)
    return sorted(mask.get_bounding_rects(), key=lambda rect: rect.left)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"{DAVID} {SARAH}", [SARAH, DAVID]),
        (f"{DAVID} hits {SARAH}.", [DAVID, "hits", SARAH, "."]),
        (f"{KNIGHT} 2 falls", ["2", KNIGHT, "falls"]),
        (f"Attack {KNIGHT} (65%)", ["Attack", KNIGHT, "(65%)"]),
        (f"Attack {KNIGHT} 65%", ["Attack", KNIGHT, "65%"]),
        (f"Engaged: {DAVID}, {SARAH}", ["Engaged:", DAVID, ",", SARAH]),
        (f"{DAVID} [3, 5]", ["[3,", "5]", DAVID]),
        (f"{DAVID} Smith {SARAH}.", [".", SARAH, "Smith", DAVID]),
    ],
)
def test_words_are_shown_in_the_order_that_they_are_read(text, shown):
    assert words_from_the_left(text) == shown


def test_the_first_letter_of_a_hebrew_word_is_drawn_on_the_right():
    shin, yod = blots("יש")
    assert shin.width > 2 * yod.width


def test_arabic_letters_are_joined_except_at_a_non_joiner():
    assert len(blots("محمد")) == 1
    assert len(blots("مح\u200cمد")) == 2


@pytest.mark.parametrize(("one", "other"), [(f"{DAVID} ab", f"{DAVID} cd"), ("กข", "คง"), ("🐺", "🐴"), ("騎", "馬")])
def test_different_letters_do_not_come_out_as_the_same_box(one, other):
    assert pygame.image.tobytes(text_image(one, TYPE, WHITE), "RGBA") != pygame.image.tobytes(
        text_image(other, TYPE, WHITE), "RGBA"
    )
    assert not without_a_font(one + other)


def test_each_line_of_a_paragraph_runs_the_paragraphs_way():
    narrow = width_of("Smithson", TYPE)
    assert [is_right_to_left(line) for line in wrapped(f"{DAVID} Smithson {SARAH}", TYPE, narrow)] == [True] * 3
    assert [is_right_to_left(line) for line in wrapped(f"Smithson strikes {DAVID} {SARAH}.", TYPE, narrow)] == [
        False
    ] * 3


def test_a_letter_is_never_parted_from_its_marks():
    text = "ที่" * 30
    for width in range(90, 130):
        assert all(line.replace("ที่", "") == "" for line in wrapped(text, TYPE, width))
        assert shortened(text, TYPE, width).replace("ที่", "") == "…"


def test_letters_that_no_font_has_are_warned_of():
    scenario = parse_scenario(changed("Ada", f"{KNIGHT} ᚠᚢ"), Path("ford.toml"))
    (warning,) = font_warnings(scenario, scenario.start)
    assert 'U+16A0, U+16A2, in "ᚠᚢ"' in warning


def test_the_shipped_scenarios_need_no_other_font():
    for scenario in map(load_scenario, shipped_scenarios().values()):
        assert not font_warnings(scenario, scenario.start)
