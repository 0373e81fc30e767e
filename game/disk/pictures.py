"""Reads and checks the pictures that a scenario names or carries."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, NamedTuple

from game.disk.read_write import LARGEST_FILE_MB
from game.schema.reading import Table, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 300_000_000


class PictureFile(NamedTuple):
    name: str  # empty if it came without one
    data: bytes
    size: tuple[int, int]  # in pixels

    def written_out(self) -> dict[str, str]:
        """Return the scenario keys that embed this picture, so that `read_picture` needs no file."""
        return ({"file": self.name} if self.name else {}) | {"data": base64.b64encode(self.data).decode("ascii")}


def picture_suffix(data: bytes) -> str | None:
    """Return ".png", ".jpg" or ".webp" by the first bytes of a picture file, or None for any other file."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return ".png"
    if data.startswith(b"\xff\xd8\xff"):
        return ".jpg"
    return ".webp" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else None


def picture_size(data: bytes) -> tuple[int, int]:
    """Return the upright size in pixels, from the header. Raise ValueError if it is no picture or is too large."""
    image = _open_header(data)
    return (image.height, image.width) if _exif_orientation(image) > 4 else image.size


def verified_picture_size(data: bytes) -> tuple[int, int]:
    """Return the picture's size in pixels after checking that the whole file is intact, or raise ValueError."""
    image = _open_header(data)
    with _decoding_errors_explained():
        if image.format == "PNG":
            image.verify()
        else:
            image.draft(None, (1, 1))  # a JPEG is then unpacked at an eighth of its size
            image.load()
    return picture_size(data)


def decode_picture(data: bytes) -> "Image":
    """Decode a picture file into an upright RGB image, or RGBA if it has transparency. Raise ValueError if it fails."""
    from PIL import ImageOps

    image = _open_header(data)
    with _decoding_errors_explained():
        image.load()
        if _exif_orientation(image) > 1:
            ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":  # converting would clip it to white
            image = image.point(lambda value: value * (1 / 257))
        mode = "RGBA" if image.has_transparency_data else "RGB"
        return image if image.mode == mode else image.convert(mode)


@contextmanager
def _decoding_errors_explained() -> Iterator[None]:
    """Turn any error from Pillow into a ValueError that a user can understand."""
    try:
        yield
    except MemoryError:
        raise ValueError("there is not enough memory for the picture") from None
    except Exception as error:  # Pillow's decoders have no one kind of error
        raise ValueError("the picture is damaged or cut short") from error


def read_picture_bytes(folder: Path, name: str) -> bytes:
    """Return the bytes of a picture file inside the folder, or raise ValueError.

    Files outside it are refused, or a stranger's scenario could copy the player's own files into a save.
    """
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
    """Decode a picture's base64 text into bytes, or raise ValueError."""
    try:
        if isinstance(text, str):
            return base64.b64decode(text)
    except ValueError:
        pass
    raise ValueError("the picture is not valid base64")


def read_picture(table: Table, folder: Path) -> PictureFile | None:
    """Read a picture from a table's `data` or `file` key. Faults go into the table, which the caller must finish."""
    name = table.text("file")

    def make_picture_file(data: bytes) -> PictureFile:
        return PictureFile(name, data, picture_size(data))

    if "data" in table:
        return table.read("data", lambda value: make_picture_file(from_base64(value)), None)
    if "file" in table.faulty:
        return None
    return table.read("file", lambda _: make_picture_file(read_picture_bytes(folder, name)), None, needed=True)


def _open_header(data: bytes) -> "Image":
    """Open a picture without decoding its pixels. Raise ValueError for an unknown format or too many pixels."""
    from PIL import Image  # most scenarios have no picture, and start faster without it

    if not picture_suffix(data):
        raise ValueError("this is not a PNG, JPEG or WebP picture")
    Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is lower than the one below
    with _decoding_errors_explained():
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    if image.width * image.height > MOST_PIXELS:
        raise ValueError(f"the picture is {image.width} x {image.height}, past the limit of 300 million pixels")
    return image


def _exif_orientation(image: "Image") -> int:
    """Return the EXIF code for which way is up, where 1 is upright. A PNG is not asked, since that would decode it."""
    try:
        return 1 if image.format == "PNG" else int(image.getexif().get(0x0112, 1))
    except Exception:
        return 1
