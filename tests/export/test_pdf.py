import pytest
from pypdf import PdfReader

from game.export import job
from game.export.options import Options, finish
from game.export.tiling import label, tiling
from game.scenario.reader import parse_scenario
from tests.export.kit import ADA, MM, boxes, export, field, goblin, pictures


def words(path) -> str:
    return "\n".join(page.extract_text() for page in PdfReader(path).pages)


@pytest.mark.parametrize(
    ("size", "options", "sheets"),
    [
        ((7, 10), {}, 1),  # A4 less margins and overlap is 180 x 267 mm: 7 x 10 inches
        ((10, 7), {}, 1),
        ((8, 10), {}, 2),
        ((7, 10), {"paper": "Letter"}, 2),  # 185.9 x 249.4 mm: 7 x 9
        ((30, 20), {}, 9),  # 3 x 3 sideways, against 5 x 2 upright
        ((18, 26), {"square": 10}, 1),
        ((19, 27), {"square": 10, "overlap": 0}, 1),
    ],
)
def test_the_number_of_sheets(size, options, sheets):
    assert tiling(size, Options(**options)).sheets == sheets


def test_sheets_are_named_as_in_a_spreadsheet():
    assert [label(column, 2) for column in (0, 25, 26, 52)] == ["A3", "Z3", "AA3", "BA3"]


@pytest.mark.parametrize(
    ("paper", "page", "square", "across", "down"),
    [("A4", (210, 297), 25.4, 7, 10), ("Letter", (215.9, 279.4), 30, 6, 8)],
)
def test_the_map_is_at_true_scale_and_its_sheets_overlap(tmp_path, paper, page, square, across, down):
    text = field(2 * across, 2 * down)
    reader = PdfReader(export(text, tmp_path / "a.pdf", paper=paper, square=square, pixels=12, parts=("map",)))
    overview, *sheets = reader.pages
    width, height = across * square, down * square
    shown = [(width + 10, height + 10), (width, height + 10), (width + 10, height), (width, height)]
    for sheet, name, size in zip(sheets, ("A1", "B1", "A2", "B2"), shown, strict=True):
        assert (sheet.mediabox.width / MM, sheet.mediabox.height / MM) == pytest.approx(page, abs=0.01)
        assert pictures(sheet)[0][0] / sheet.images[0].image.width * 12 == pytest.approx(square, abs=0.001)
        assert pictures(sheet)[0][1] / sheet.images[0].image.height * 12 == pytest.approx(square, abs=0.001)
        assert boxes(sheet) == [pytest.approx(size, abs=0.01)]
        assert f"Sheet {name}" in sheet.extract_text()
        assert name in overview.extract_text()
    assert reader.trailer["/Root"]["/ViewerPreferences"]["/PrintScaling"] == "/None"


def test_the_roster_has_hit_locations_and_plain_names(tmp_path):
    text = field(4, 3, ADA + goblin("太郎", 2, 2), 'title = "<i>Łódź</i> & more"')
    printed = words(export(text, tmp_path / "a.pdf", parts=("roster",)))
    assert "Zoë <b>&amp; co" in printed
    assert "<i>Łódź</i> & more" in printed
    assert "19-20Head-5" in "".join(printed.split())
    assert "Actions3" in "".join(printed.split())


def test_paper_figures_are_the_size_of_their_bases(tmp_path):
    horse = '[[figures]]\nname = "Dobbin"\nside = "Red"\nlike = "horse"\nat = [2, 0]'
    (page,) = PdfReader(export(field(6, 4, ADA + horse), tmp_path / "a.pdf", parts=("figures",), square=20)).pages
    assert {(20, 20), (20, 40)} <= set(boxes(page))


def test_a_template_has_the_squares_that_its_spell_covers(tmp_path):
    text = field(3, 3, ADA + 'spells = ["fireburst"]')
    (page,) = PdfReader(export(text, tmp_path / "a.pdf", parts=("templates",))).pages
    assert boxes(page) == [(25.4, 25.4)] * 9  # a corner square's centre is 2.8 m from the middle one's
    assert "3 m radius" in page.extract_text()


def test_a_template_larger_than_a_page_is_tiled(tmp_path):
    text = field(3, 3, ADA + 'spells = ["fireburst"]')
    printed = words(export(text, tmp_path / "a.pdf", parts=("templates",), square=100))
    assert printed.count("Sheet ") == 6  # 1 x 2 squares to a sheet


def test_only_the_gm_reads_of_secrets(tmp_path):
    figures = ADA + goblin("Lurker", 2, 0, "hidden = true") + goblin("Latecomer", 2, 2, "arrives = 3")
    text = field(3, 3, 'notes = [{ at = [1, 1], text = "A pit" }]' + figures, 'notes = "They bluff"')
    players, gm = (words(export(text, tmp_path / "a.pdf", for_gm=is_gm, pixels=8, square=5)) for is_gm in (False, True))
    for secret in "Lurker", "Latecomer", "A pit", "They bluff":
        assert secret in gm
        assert secret not in players


def test_latin_beside_hebrew_stays_text_and_letters_with_no_font_are_warned_of(tmp_path):
    scenario = parse_scenario(field(4, 3, ADA + goblin("דוד Smith", 2, 2) + goblin("ᚠ", 3, 2)), tmp_path / "a.toml")
    (warning,) = finish(job.export(scenario, scenario.start, tmp_path / "a.pdf", Options(parts=("roster",))))
    assert "No font has U+16A0" in warning
    assert "Smith" in words(tmp_path / "a.pdf")
