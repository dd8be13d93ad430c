"""What a lobby offers its host for getting company: invites, and after Quick Play a round against bots."""

from collections.abc import Callable

from game.screens.internet import InternetPage
from game.screens.options import SKILLS
from game.screens.page import ROW_GAP, Page
from game.screens.visit import Visit
from game.screens.widgets.button import Button
from game.screens.widgets.widget import Box
from game.screens.window import Destination
from net.messages import Verb
from systems.view import sound, theme
from systems.view.marks import fitting_size, shortened

BOT_OFFER_SECONDS = 8
_HEADING_WIDTH, _PLACE_SIZE = 150, 19


def invite_actions(visit: Visit, back: Destination) -> dict[str, Callable[[], object]]:
    """By their captions."""
    window, invites = visit.window, visit.invites
    actions: dict[str, Callable[[], object]] = {"Copy invite": invites.copy}
    if hosted := invites.hosted:
        actions["Invite over the internet"] = lambda: window.go(
            lambda: InternetPage(window, back, invites, hosted)
        )
    return actions | {"Revoke invite": invites.revoke}


def fitted_place(place: str, width: float) -> tuple[str, int]:
    """An address and its size. It shrinks, and then loses its start: never its port."""
    size = fitting_size(place, _PLACE_SIZE, theme.BOLD, width)
    return shortened(place[::-1], size, theme.BOLD, width)[::-1], size


class InviteBar:
    """Stands to the right of a page's heading, whose place it takes from the panel's `top`."""

    def __init__(self, page: Page, visit: Visit) -> None:
        self._invites, panel = visit.invites, page.panel
        right, bottom, self._buttons = panel.right, panel.top + 21, []
        for caption, action in invite_actions(visit, lambda: page).items():
            width = 44 + 10 * len(caption)
            self._buttons.append(panel.put(Button(Box(right - width, bottom, width, 42), caption, action)))
            right -= width + ROW_GAP
        self._room = room = right - panel.left - _HEADING_WIDTH
        self._lead = panel.labels.add(
            "", right - 6, bottom + 33, 16, theme.MUTED, align="right", max_width=room
        )
        self._place = panel.labels.add("", right - 6, bottom + 11, _PLACE_SIZE, align="right")
        self._shown = ("", "")

    def update(self) -> None:
        if (directions := self._invites.directions) != self._shown:
            self._lead.text, place = self._shown = directions
            self._place.text, self._place.size = fitted_place(place, self._room)
        for button in self._buttons:
            button.visible = self._invites.offered


class BotOffer:
    """One press fills the room and starts, once a host who came by Quick Play has waited alone."""

    def __init__(self, page: Page, visit: Visit, box: Box) -> None:
        self._visit, self._alone_seconds = visit, 0.0
        self.button = page.panel.put(Button(box, "Play with bots", self._accept, primary=True))
        self.button.visible = False

    def update(self, seconds: float) -> None:
        news = self._visit.news
        waits = self._visit.quick and news.hosting and len(news.gathering.sitters) == 1
        self._alone_seconds = self._alone_seconds + seconds if waits else 0.0
        due = self._alone_seconds >= BOT_OFFER_SECONDS
        if due and not self.button.visible:
            sound.play("ui/move")
            self._visit.conversation.remark("Nobody has come yet. Play with bots, or go on waiting.")
        self.button.visible = due

    def _accept(self) -> None:
        if scene := self._visit.scene:
            for _ in range(
                min(max(scene.game.usual_bots or 1, scene.round.needed - 1), scene.round.seats - 1)
            ):
                self._visit.request(Verb.ADD_BOT, round(100 * SKILLS["normal"]))
            self._visit.request(Verb.START)
