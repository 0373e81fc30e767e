"""Small scenarios to export, and a tape measure for PDF pages."""

from pathlib import Path

from pypdf import PageObject

from game.export import job
from game.export.options import Options, finish
from game.scenario.reader import parse_scenario

MM = 72 / 25.4
ADA = """
[[figures]]
name = "Zoë <b>&amp; co"
side = "Red"
at = [0, 0]
stats = { STR = 12, CON = 7, SIZ = 14, INT = 16, POW = 14, DEX = 13, CHA = 10 }
"""


def field(width: int, height: int, more: str = "", top: str = "") -> str:
    return f"{top}\n[map]\nrows = {['.' * width] * height}\n{more}"


def goblin(name: str, x: int, y: int, more: str = "") -> str:
    return f'\n[[figures]]\nname = "{name}"\nside = "Blue"\nlike = "goblin"\nat = [{x}, {y}]\n{more}\n'


def export(text: str, path: Path, **options) -> Path:
    scenario = parse_scenario(text, Path("field.toml"))
    finish(job.export(scenario, scenario.start, path, Options(**options)))
    return path


def pictures(page: PageObject) -> list[tuple[float, float]]:
    """The width and height of each on the paper, in millimetres."""
    sizes = []

    def visit(operator, operands, matrix, text_matrix) -> None:
        if operator == b"Do":
            sizes.append((matrix[0] / MM, matrix[3] / MM))

    page.extract_text(visitor_operand_before=visit)
    return sizes


def boxes(page: PageObject) -> list[tuple[float, float]]:
    found = (operands for operands, operator in page.get_contents().operations if operator == b"re")
    return [(round(width / MM, 2), round(height / MM, 2)) for _, _, width, height in found]
