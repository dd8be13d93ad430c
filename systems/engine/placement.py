"""What it means for a system to stand where it does."""

from enum import Enum


class Placement(Enum):
    SERVER = "the server's list only: it decides, and its writes are sent when they change"
    IN_STEP = "both lists, reading no input: both sides run it, and nothing is sent after creation"
    PREDICTED = "both lists, reading input: the owner predicts, and reconciles with the server"
    OWNER = "the client's list only: the owner decides, and its writes go up, are checked and relayed"
