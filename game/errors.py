"""The error that users see."""


class Failure(Exception):
    """Something that a user can put right. Its text is one line that names the cause."""
