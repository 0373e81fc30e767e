"""The one error that reading or writing a user's file raises."""

from collections.abc import Sequence

_MOST_SHOWN = 30


class FileError(Exception):
    """Reports why a file cannot be used.

    `every_fault` has a line for each fault, with the file, the place and the cause. `faults` has only the first few.
    """

    def __init__(self, faults: Sequence[str]) -> None:
        self.every_fault = list(faults)
        self.faults = list(faults[:_MOST_SHOWN])
        if len(faults) > _MOST_SHOWN:
            self.faults.append(f"... and {len(faults) - _MOST_SHOWN} more")
        super().__init__(self.every_fault)

    def __str__(self) -> str:
        return "\n".join(self.faults)
