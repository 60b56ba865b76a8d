"""The exception whose message is shown to users without a traceback."""


class UserError(Exception):
    """An error that the user can fix. The message names the location, the cause and the fix."""
