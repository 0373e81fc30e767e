"""A path as people type or paste it."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_QUOTED = re.compile(r"""(["'])(.*)\1""")


def typed_path(text: str, folder: Path) -> Path:
    """It may be in quotation marks, begin with ~, or be a file: address. A relative one starts from `folder`."""
    text = text.strip()
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[2]
    if text.startswith("file:///"):
        text = url2pathname(urlsplit(text).path)
    if re.fullmatch("[A-Za-z]:", text) and os.name == "nt":
        text += "\\"  # or it would mean the working folder on that drive
    return folder / os.path.expanduser(text)  # noqa: PTH111 (Path.expanduser can raise)
