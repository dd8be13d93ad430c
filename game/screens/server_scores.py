"""A server's high scores: which server, the wait for its boards, and the boards."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game import catalog
from game.client.session import Ending
from game.errors import Failure
from game.recent import recent_servers
from game.screens.boards import BoardsPage
from game.screens.connecting import JoinRequest, Password
from game.screens.new_key import NewKey
from game.screens.notice import HEIGHT, WIDTH, Notice
from game.screens.page import Page
from game.screens.widgets.server_field import ServerField
from game.screens.widgets.table import Column, Row, Table
from game.screens.window import Destination, Window
from game.services.boards import Board
from game.services.score_query import ScoreQuery
from net.invite import host_or_invite
from net.messages import Join, Reason


def _query(request: JoinRequest, board: Board | None) -> ScoreQuery:
    return ScoreQuery(board, catalog.find, request.address, request.credentials(), request.dial)


class WhichServer(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "A Server's High Scores", 820, 590)
        panel, columns = self.panel, [Column("Servers that you have joined")]
        self._recent = panel.put(Table[str](panel.take(330), columns, self._ask, "None yet."))
        self._recent.show([Row(each, each, [each]) for each in recent_servers()])
        self._typed: ServerField = panel.row(
            "Or any server", lambda box: ServerField(box, "An address or an invite", self._show)
        )
        panel.button("Show", self._show, primary=True)
        panel.back_button(self.escape)
        panel.focus(self._recent if self._recent.rows else self._typed)

    def _show(self) -> None:
        self._ask(self._typed.text.strip() or self._recent.selected or "")

    def _ask(self, server: str) -> None:
        try:
            request = JoinRequest(Join()).to(host_or_invite(server))
        except ValueError as error:
            self.window.toast.complain(
                str(error) if server else "Type a server's address, or paste an invite."
            )
        else:
            self.window.go(lambda: Asking(self.window, lambda: self, request))


class Asking(Page):
    def __init__(self, window: Window, back: Destination, request: JoinRequest) -> None:
        super().__init__(window, back, "High Scores", WIDTH, HEIGHT)
        self._request, self._search = request, request.search()
        self._query: ScoreQuery | None = None
        self.panel.paragraph(f"Asking {request.address}…")
        self.panel.back_button(self.escape, "Cancel")

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self._search:
            self._search.close()
        if self._query:
            self._query.leave()

    def on_update(self, delta_time: float) -> None:
        now = time.perf_counter()
        if self._search:
            try:
                if address := self._search.poll(now):
                    self._request, self._search = self._request.at(address), None
            except Failure as failure:
                self.window.go(partial(self._refused, Ending(str(failure))))
            return
        query = self._query = self._query or _query(self._request, None)
        query.update(now)
        if query.ending and query.ending.text:
            self.window.go(partial(self._refused, query.ending))
        elif query.ending:
            request = replace(self._request, server_key=query.stream.server_key)
            self.window.go(lambda: ServerScores(self.window, self.back, request, query.boards))

    def _refused(self, ending: Ending) -> Page:
        window, request = self.window, self._request

        def again(request: JoinRequest) -> Destination:
            return lambda: Asking(window, self.back, request)

        if ending.new_key:
            return NewKey(window, self.back, ending.text, again(replace(request, trusted_key=ending.new_key)))
        if ending.reason is Reason.PASSWORD:
            return Password(
                window, self.back, ending.text, lambda word: again(replace(request, password=word)), "Show"
            )
        return Notice(
            window, self.back, "Could not read the scores", ending.text, ("Try again", again(request))
        )


class ServerScores(BoardsPage):
    def __init__(
        self, window: Window, back: Destination, request: JoinRequest, boards: Sequence[Board]
    ) -> None:
        self._request = request
        self._query: ScoreQuery | None = None
        super().__init__(window, back, f"High Scores on {request.address}", boards, "No scores there yet.")

    def read(self, board: Board) -> None:
        self._stop_asking()
        self._query = _query(self._request, board)
        self.show([], "Asking the server…")

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._stop_asking()

    def on_update(self, delta_time: float) -> None:
        if query := self._query:
            query.update(time.perf_counter())
            if query.ending:
                self._query = None
                self.show(query.entries, query.ending.text)

    def _stop_asking(self) -> None:
        if self._query:
            self._query.leave()
        self._query = None
