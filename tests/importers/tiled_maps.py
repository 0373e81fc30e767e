"""Small TMX maps with cells of 8 pixels, and ways to look at what they become."""

import io

from PIL import Image

from tests.importers.sources import convert

RED, GREEN, BLUE, WHITE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4, (0,) * 4
ACROSS, DOWN, DIAGONAL = 0x80000000, 0x40000000, 0x20000000


def save_strip(folder, size=8, name="strip.png"):
    """Three tiles in a row: red, green, and blue with a white top right quarter."""
    strip = Image.new("RGBA", (3 * size, size), RED)
    strip.paste(GREEN, (size, 0, 2 * size, size))
    strip.paste(BLUE, (2 * size, 0, 3 * size, size))
    strip.paste(WHITE, (5 * size // 2, 0, 3 * size, size // 2))
    strip.save(folder / name)


def tileset(inside="", attributes="", size=8, image="strip.png"):
    sizes = f'tilewidth="{size}" tileheight="{size}"'
    return f'<tileset firstgid="1" {sizes} {attributes}><image source="{image}"/>{inside}</tileset>'


def layer(name, rows, attributes="", inside=""):
    data = ",".join(str(gid) for row in rows for gid in row)
    sizes = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {sizes} {attributes}>{inside}<data encoding="csv">{data}</data></layer>'


def objects(name, *things, attributes=""):
    return f'<objectgroup name="{name}" {attributes}>{"".join(things)}</objectgroup>'


def box(x, y, width, height, attributes="", inside=""):
    return f'<object x="{x}" y="{y}" width="{width}" height="{height}" {attributes}>{inside}</object>'


def marked(value="true", name="solid"):
    return f'<properties><property name="{name}" type="bool" value="{value}"/></properties>'


def tmx(*parts, size=(3, 3), attributes=""):
    sizes = f'width="{size[0]}" height="{size[1]}" tilewidth="8" tileheight="8"'
    return f'<map orientation="orthogonal" {sizes} {attributes}>{"".join(parts)}</map>'


def read(folder, content, blocking=None):
    """The map, and the import's notes as one text."""
    scenario, imported = convert(folder, content, blocking)
    return scenario.start.board.map, "\n".join(imported.notes)


def colours(found, *points):
    """At points that are given in squares."""
    image = Image.open(io.BytesIO(found.picture.data)).convert("RGBA")
    scale = image.width / found.width
    return [image.getpixel((int(x * scale), int(y * scale))) for x, y in points]
