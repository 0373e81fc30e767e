"""Reads a path in the forms in which people type or paste one."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_QUOTED = re.compile(r"""(["'])(.*)\1""")


def typed_path(text: str, folder: Path) -> Path:
    """Turn typed text into a path, relative to `folder`. It may be quoted, begin with ~, or be a file: address."""
    text = text.strip()
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[2]
    if text.startswith("file:///"):
        text = url2pathname(urlsplit(text).path)
    if re.fullmatch("[A-Za-z]:", text) and os.name == "nt":
        text += "\\"  # or it would mean the working folder on that drive
    return folder / os.path.expanduser(text)  # noqa: PTH111 (Path.expanduser can raise)
