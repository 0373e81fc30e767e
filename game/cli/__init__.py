"""The `spearpoint` command."""

import sys


def main() -> None:
    from game.cli.commands import app
    from game.cli.output import BadInputError, complain
    from game.engine.questions import RefusedError
    from game.files.errors import FileError

    try:
        app(prog_name="spearpoint")
    except (BadInputError, FileError, RefusedError) as error:
        complain(str(error))
        sys.exit(2)
