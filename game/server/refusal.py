"""The end of a connection that the server will not have."""

from net.messages import Reason


class Refusal(Exception):
    def __init__(self, reason: Reason, text: str) -> None:
        super().__init__(text)
        self.reason = reason
