"""The protocol's rates, sizes and patience. Each limit lies well above what real play needs."""

DEFAULT_PORT = 9876
TICK_HZ = 60

DATAGRAM_BYTES = 1200
CLIENT_MESSAGE_BYTES = 2048
SERVER_MESSAGE_BYTES = 4 * 2**20
MAP_BYTES = 2**20
SEND_QUEUE_BYTES = 8 * 2**20

NAME_CHARACTERS = 16
ROOM_CHARACTERS = 32
CHAT_CHARACTERS = 200

INPUTS_A_TICK = 16
DATAGRAMS_A_SECOND = 240
MESSAGES_A_SECOND = 120
MESSAGE_BURST = 1200  # All that a client on TCP alone says during a stall can arrive at once.
MESSAGES_A_TURN = 4  # Those that a client sends beyond these at once draw on the two below, or wait a tick.
SPARE_MESSAGES_A_SECOND = 12000
SPARE_MESSAGE_BURST = 4000
BACKLOG_BYTES = 2**17
CHAT_LINES_A_SECOND = 1
CHAT_BURST = 5
REQUESTS_A_SECOND = 5
REQUEST_BURST = 30
CHAT_AUDIENCE = 50  # A line to more than so many counts as several.
DELIVERIES_A_SECOND = 5000  # In one room: each line counts once for everyone who gets it.
DELIVERY_BURST = 10000
WRONG_PASSWORDS_A_SECOND = 0.2
WRONG_PASSWORD_BURST = 3

NAMES_AN_ACCOUNT = 8
CLAIMS_AN_ADDRESS_A_DAY = 64  # A classroom is often one address. Loopback is exempt.
UNEARNED_NAME_DAYS = 30
NAME_WAIT_SECONDS = 2  # For the disk. After that a player comes in without claiming their name.
REMOVAL_SECONDS = 600

CONNECTIONS = 4000
CONNECTIONS_AN_ADDRESS = 256  # Loopback is exempt, for load tests and local proxies.
KEY_EXCHANGES_A_SECOND = 180
KEY_EXCHANGE_BURST = 3  # All that one tick spends on strangers. The rest wait their turn.
HANDSHAKE_BYTES = 2**14
TLS_OVERHEAD_A_SECOND = 2**13  # Bytes that carry no message. TLS can be kept busy with nothing else.
TLS_OVERHEAD_BURST = 2**16
HANDSHAKES = 1024
HANDSHAKES_AN_ADDRESS = 64
ROOMS = 256
ROOMS_AN_ADDRESS = 32
SPECTATORS_A_ROOM = 32

CORE_SHARE = 0.85  # No room opens and no lobby starts that would make the server busier than this.
CORE_SHARE_AN_ADDRESS = 0.35
# Milliseconds of the tick's time for joins, listings, new worlds and the like: a second, and at once.
ADDRESS_ACT_MS = 30, 200
LOOPBACK_ACT_MS = 150, 3000
REQUEST_MS_A_SECOND = 100  # For the requests of all rooms together.
REQUEST_MS_BURST = 60

HEARTBEAT_TICKS = 12
UDP_SILENCE_TICKS = 40
HANDSHAKE_SECONDS = 5
CLIENT_PATIENCE_SECONDS = 4
AWAY_SECONDS = 2
SERVER_PATIENCE_SECONDS = 8
GRACE_SECONDS = 10
"""For so long, one whose link has failed can be neither replaced by a bot nor made to forfeit."""
SEAT_HOLD_SECONDS = 30
LOADING_SECONDS = 10
IDLE_SECONDS = 45
WARNING_SECONDS = 15
WANTED_SECONDS = 75  # So long does one who found no seat count as waiting: enough for both of the above.

HISTORY_TICKS = 180  # A client further behind than this is sent the whole world again.
REWIND_TICKS = 24  # No input is dated back further than this, whatever the link.
AHEAD_TICKS = 12  # Inputs dated further into the future are ignored.


class TokenBucket:
    """A token bucket: `burst` at once, refilled at `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._full_at = float("-inf")

    def left(self, now: float) -> float:
        return self._burst - max(0.0, self._full_at - now) * self._rate

    def full(self, now: float) -> bool:
        return self._full_at <= now

    def take(self, now: float, tokens: float = 1) -> bool:
        """Spends them, if there are so many to spend."""
        if self.left(now) < tokens - 1e-9:
            return False
        self._full_at = max(self._full_at, now) + tokens / self._rate
        return True

    def charge(self, now: float, tokens: float) -> None:
        """Spends them even if that leaves a debt."""
        self._full_at = max(self._full_at, now) + tokens / self._rate
