"""The `spearpoint` command."""

import io
import sys


def main() -> None:
    from game.cli.commands import app
    from game.cli.output import BadInputError, complain
    from game.engine.questions import RefusedError
    from game.files.errors import FileError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may have letters that the console's code page lacks
    try:
        app(prog_name="spearpoint")
    except (BadInputError, FileError, RefusedError) as error:
        complain("\n".join(error.every_fault) if isinstance(error, FileError) else str(error))
        sys.exit(2)
