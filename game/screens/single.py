"""Single Player: a game against bots, all inside this process."""

import time
from contextlib import suppress
from dataclasses import replace

from game import catalog
from game.errors import Failure
from game.maps import Map, load_map
from game.peer.local import LocalPeerSession
from game.peer.player import PlayerOptions, outfit_for
from game.screens.cards import map_title
from game.screens.games import caption, captions, name_field
from game.screens.notice import returning_to
from game.screens.options import SKILLS, bot_counts, usual_bots
from game.screens.page import BUTTON_HEIGHT, Page
from game.screens.pane import splits
from game.screens.picker import PAGE_SIZE, GamePicker
from game.screens.play import attend
from game.screens.preview import PreviewBox
from game.screens.room_choices import plan_of
from game.screens.visit import Done
from game.screens.widgets.choices import Stepper
from game.screens.widgets.widget import Box
from game.screens.window import Destination, Window
from game.server.local import LocalServer
from game.server.options import Options
from game.services.result_saver import ResultSaver
from net.messages import Join, Verb
from net.text import clean_name
from systems.engine.cup import Cup
from systems.engine.preview import Selection
from systems.view import theme

SECOND_NAME = "Player 2"


def play_alone(
    window: Window, options: Options, name: str, done: Done, cup: Cup | None = None, split: bool = False
) -> None:
    """It starts at once. Only a cup has a lobby, which shows as its standings between rounds."""
    server = LocalServer(replace(options, games=catalog.find), [ResultSaver(None, None)])
    client = server.join(Join(name, lobby=cup is not None), window.settings.predict)
    visit = attend(window, client, done, lambda: server.join(Join(SECOND_NAME), window.settings.predict))
    if split:
        visit.toggle_split()
    if cup:
        for session in (pane.session for pane in visit.panes):
            while not (session.room or session.ending):
                session.update(time.perf_counter())
        visit.plan_cup(plan_of(cup))
        visit.request(Verb.START)


class SinglePlayer(Page):
    def __init__(self, window: Window, back: Destination) -> None:
        super().__init__(window, back, "Single Player", *PAGE_SIZE)
        panel = self.panel
        name_field(panel, window)
        self._picker = GamePicker(panel, self._follow_game, maps=True, choices=True, cups=True)
        boxes = [
            Box(panel.left + left, panel.foot, width, BUTTON_HEIGHT)
            for left, width in ((190, 220), (420, 220), (650, 290))
        ]
        self._bots = panel.put(Stepper(boxes[0], {0: ""}))
        self._skill = panel.put(Stepper(boxes[1], captions(SKILLS), "easy"))
        self._second: Stepper[str | None] = panel.put(
            Stepper(boxes[2], {None: ""}, None, lambda _: self._count_seats())
        )
        left, bottom, width, height = self._picker.games.box
        cover = Box(left - 2, bottom - 2, width + 4, height + 4)
        self._preview, self._previews = PreviewBox(self.stage, cover), False
        panel.button("Play", self._play, primary=True)
        panel.back_button(self.escape)
        panel.focus(self._picker.games)
        self._follow_game()

    def on_update(self, delta_time: float) -> None:
        self._skill.disabled = not self._bots.value
        picker, game = self._picker, self._picker.game
        map, choice = picker.maps.regarded, picker.choices.regarded
        self._previews = bool(game.preview and (map or choice))
        if self._previews:
            name = picker.cup.legs[0].map if picker.cup else map.key if map else picker.maps.value
            shown = Map()
            with suppress(Failure):  # Play says what has gone wrong with the file.
                shown = load_map(game.maps, name) if game.maps and name else shown
            chosen = choice.key if choice else picker.choices.value
            selection = Selection(chosen, theme.SEAT_COLOURS[0], map_title(name) or "Any map", shown.content)
            self._preview.follow(game, selection, delta_time)

    def on_draw(self) -> None:
        """While a map or a car is looked at, the game's preview lies over the row of games."""
        super().on_draw()
        if self._previews:
            self._preview.draw()

    def _follow_game(self) -> None:
        game = self._picker.game
        seconds = {choice: f"Player 2: {caption(choice)}" for choice in game.choices} or {"": "Two players"}
        self._second.visible = not game.peers and splits(game)
        offered: dict[str | None, str] = {None: "One player"}
        offered.update(seconds.items() if self._second.visible else ())
        self._second.offer(offered, self._second.value)
        self._count_seats()

    def _count_seats(self) -> None:
        split = self._second.value is not None
        counts = sorted({max(count - split, 0) for count in bot_counts(self._picker.game)})
        named = {count: f"{count} bot{'s' * (count > 1)}" if count else "No bots" for count in counts}
        self._bots.offer(named, usual_bots(self._picker.game, counts))

    def _play(self) -> None:
        window, picker, name = self.window, self._picker, clean_name(self.window.settings.name)
        game, bots, skill, second = (
            picker.game,
            self._bots.value,
            SKILLS[self._skill.value],
            self._second.value,
        )
        done, choices = (
            returning_to(window, lambda: self),
            {SECOND_NAME: second or "", name: picker.choices.value},
        )
        try:
            if game.peers:
                outfit = outfit_for(game, picker.choices.value)
                attend(
                    window,
                    LocalPeerSession(game, outfit, PlayerOptions(name=name, bots=bots, skill=skill)),
                    done,
                )
            else:
                players = bots + 1 + (second is not None)
                options = Options(
                    game=game, map=picker.maps.value, players=players, bots=bots, skill=skill, choices=choices
                )
                play_alone(window, options, name, done, picker.cup, second is not None)
        except Failure as failure:
            window.toast.complain(str(failure))
