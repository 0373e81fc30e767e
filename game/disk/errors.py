"""The one error that reading or writing a user's file raises."""

from collections.abc import Sequence

_MOST_SHOWN = 30


class FileError(Exception):
    """`every_fault` has one line for each: the file, the place and the cause. `faults` is cut to fit a screen."""

    def __init__(self, faults: Sequence[str]) -> None:
        self.every_fault = list(faults)
        self.faults = list(faults[:_MOST_SHOWN])
        if len(faults) > _MOST_SHOWN:
            self.faults.append(f"... and {len(faults) - _MOST_SHOWN} more")
        super().__init__(self.every_fault)

    def __str__(self) -> str:
        return "\n".join(self.faults)
