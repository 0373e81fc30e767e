"""The `spearpoint` command."""

import errno
import io
import sys


def main() -> None:
    """Run the command line. Exit with code 2 after bad input, and with code 1 after an unexpected error."""
    from game.cli.commands import app
    from game.cli.output import BadInputError, print_error, use_utf8
    from game.disk.errors import FileError
    from game.engine.questions import RefusedError

    use_utf8()
    try:
        try:
            app(prog_name="spearpoint")
        finally:
            if sys.stdout:
                sys.stdout.flush()  # or a full disk would only be met as Python exits
    except (BadInputError, FileError, RefusedError) as error:
        print_error("\n".join(error.every_fault) if isinstance(error, FileError) else str(error))
        sys.exit(2)
    except Exception as error:
        print_error(_unexpected_error_message(error))
        sys.stdout = io.StringIO()  # what could not be printed must not be tried again
        sys.exit(1)


def _unexpected_error_message(error: Exception) -> str:
    from game.cli.output import is_closed_pipe
    from game.files.crash_recovery import log_error

    if is_closed_pipe(error):
        return "The output cannot be written: the program that was reading it has closed"
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"The output cannot be written: {error.strerror}"
    return f"Spearpoint met an error that it did not expect, and has stopped.\n{log_error(error)}"
