"""The server's "no" to something that a client asked for."""


class Denial(Exception):
    """Its text tells the player why. Nothing has been changed, and it is no fault."""
