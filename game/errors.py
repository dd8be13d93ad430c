"""The errors that users see."""


class Failure(Exception):
    """Something that a user can put right. Its text is one line that names the cause."""


class Denial(Exception):
    """The server's "no" to a client. Its text tells the player why. Nothing changed, and it is no fault."""
