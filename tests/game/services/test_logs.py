import logging
import re

from game.services.logs import PlainLines


def test_what_a_player_typed_cannot_forge_a_line_or_steer_the_terminal():
    record = logging.makeLogRecord({"levelname": "INFO", "msg": "%s joined", "args": ("Zoë\n\x1b[2J",)})
    assert re.fullmatch(r"[\d-]{10} [\d:]{8} INFO +Zoë\\n\\x1b\[2J joined", PlainLines().format(record))
