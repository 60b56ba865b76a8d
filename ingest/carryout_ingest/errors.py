"""The exception for input that cannot be read, and the format of its message."""

from carryout_workspace.errors import UserError


class InputError(UserError):
    """An input file cannot be read. The caller prints `<file>: <error>`.

    Parameters
    ----------
    reason : str
        The cause, as a complete sentence that does not name the file.
    row : int, optional
        The 1-based number of the invalid row.
    sheet : str, optional
        The name of the invalid sheet, in a workbook that has several.
    hint : str, optional
        The fix, as a complete sentence.
    """

    def __init__(
        self,
        reason: str,
        *,
        row: int | None = None,
        sheet: str | None = None,
        hint: str | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.row = row
        self.sheet = sheet
        self.hint = hint

    def __str__(self) -> str:
        """Format the error as `Sheet 'Corn': Row 3: <reason> <hint>`, omitting unset parts."""
        parts = [
            self.sheet and f"Sheet {self.sheet!r}:",
            self.row and f"Row {self.row}:",
            self.reason,
            self.hint,
        ]
        return " ".join(part for part in parts if part)
