"""Reads and checks the pictures that a scenario names or carries."""

import base64
import io
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, NamedTuple

from game.disk.read_write import LARGEST_FILE_MB
from game.schema.reading import Table, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 300_000_000
_DAMAGED = "the picture is damaged or cut short"


class PictureFile(NamedTuple):
    name: str  # empty if it came without one
    data: bytes
    size: tuple[int, int]  # in pixels

    def written_out(self) -> dict[str, str]:
        """The keys from which `read_picture` gives it back, with no file at hand."""
        return ({"file": self.name} if self.name else {}) | {"data": base64.b64encode(self.data).decode("ascii")}


def ending(data: bytes) -> str | None:
    """The file ending that suits these bytes, if they begin as a PNG, JPEG or WebP does."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return ".png"
    if data.startswith(b"\xff\xd8\xff"):
        return ".jpg"
    return ".webp" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else None


def picture_size(data: bytes) -> tuple[int, int]:
    """In pixels, the right way up, from the header alone. ValueError if it is no picture, or past the limit."""
    image = _open(data)
    return (image.height, image.width) if _orientation(image) > 4 else image.size


def sound_size(data: bytes) -> tuple[int, int]:
    """As `picture_size`, but it must also be whole. Where it can be, it is checked without being unpacked."""
    image = _open(data)
    try:
        if image.format == "PNG":
            image.verify()
        else:
            image.draft(None, (1, 1))  # a JPEG is then unpacked at an eighth of its size
            image.load()
    except MemoryError:
        raise ValueError("there is not enough memory for the picture") from None
    except Exception as error:
        raise ValueError(_DAMAGED) from error
    return picture_size(data)


def decode(data: bytes) -> "Image":
    """As RGB, or RGBA if it has transparency, and the right way up. ValueError if it cannot be."""
    from PIL import ImageOps

    image = _open(data)
    try:
        image.load()
        if _orientation(image) > 1:
            ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":  # converting would clip it to white
            image = image.point(lambda value: value * (1 / 257))
        mode = "RGBA" if image.has_transparency_data else "RGB"
        return image if image.mode == mode else image.convert(mode)
    except MemoryError:
        raise ValueError("there is not enough memory for the picture") from None
    except Exception as error:  # Pillow's decoders have no one kind of error
        raise ValueError(_DAMAGED) from error


def read_inside(folder: Path, name: str) -> bytes:
    """A scenario from a stranger must not be able to carry off other files in its saves, so none outside is read."""
    try:
        path = (folder / name.replace("\\", "/")).resolve()
        if PureWindowsPath(name).anchor or not path.is_relative_to(folder.resolve()):
            raise ValueError(f"{quoted(name)} must lie inside the scenario's folder, and be named from there")
        if not path.is_file():
            raise ValueError(f"there is no picture {quoted(name)} in the scenario's folder")
        if path.stat().st_size > LARGEST_FILE_MB << 20:
            raise ValueError(f"{quoted(name)} is past the limit of {LARGEST_FILE_MB} MB")
        return path.read_bytes()
    except (OSError, RuntimeError) as error:
        raise ValueError(f"{quoted(name)} cannot be read: {getattr(error, 'strerror', error)}") from error


def from_base64(text: object) -> bytes:
    try:
        if isinstance(text, str):
            return base64.b64decode(text)
    except ValueError:
        pass
    raise ValueError("the picture is not valid base64")


def read_picture(table: Table, folder: Path) -> PictureFile | None:
    """From a table's `data`, or else its `file`. Faults are noted in the table, which is left unfinished."""
    name = table.text("file")

    def checked(data: bytes) -> PictureFile:
        return PictureFile(name, data, picture_size(data))

    if "data" in table:
        return table.read("data", lambda value: checked(from_base64(value)), None)
    if "file" in table.faulty:
        return None
    return table.read("file", lambda _: checked(read_inside(folder, name)), None, needed=True)


def _open(data: bytes) -> "Image":
    from PIL import Image  # most scenarios have no picture, and start faster without it

    if not ending(data):
        raise ValueError("this is not a PNG, JPEG or WebP picture")
    Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is lower than the one below
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    except Exception as error:
        raise ValueError(_DAMAGED) from error
    if image.width * image.height > MOST_PIXELS:
        raise ValueError(f"the picture is {image.width} x {image.height}, past the limit of 300 million pixels")
    return image


def _orientation(image: "Image") -> int:
    """A camera's mark of which way is up. Looking for one in a PNG would decode it."""
    try:
        return 1 if image.format == "PNG" else int(image.getexif().get(0x0112, 1))
    except Exception:
        return 1
