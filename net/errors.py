"""The two ways in which the network lets us down."""


class ProtocolError(Exception):
    """The other side sent something malformed, oversized or out of turn. Bad data raises nothing else."""


class LinkError(Exception):
    """The other side cannot be reached, or no longer can. Its text names the cause."""
