"""What players read before they play: the controls, and whom they wait for."""

from components.players import Player
from components.round import Phase, Round
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.hud.banner import Banner
from systems.view.labels import Group
from systems.view.marks import text_width, wrapped
from systems.view.stage import Stage
from systems.view.view import Hud, View, play_width

CARD_WIDTH = 620
WIDEST_CAP = 260
CARD_TOP, CARD_FLOOR = 440, 124
LINE_HEIGHT = 32
ONE_COLUMN_LINES = 6
FADE_SECONDS = 0.25
BRIEFING_SECONDS = 6.0
SHELL_KEYS = "Enter: chat     Esc: menu     F1: this card     F3: net graph"
KEYS_ALONE = "Esc: menu     F1: this card"


def control_lines(stage: Stage) -> list[tuple[str, str]]:
    """What to use and what it does, with the player's own keys."""
    keys = stage.keys
    hints = [hint for view in stage.cast if isinstance(view, View) for hint in view.hints]
    return hints + [
        ("  |  ".join(keys.caption(action.name, pane) for pane in range(keys.panes)), action.label)
        for action in keys.actions
    ]


def fill_controls_card(marks: Group, scene: Scene, stage: Stage) -> None:
    lines, middle = control_lines(stage), play_width(stage) / 2
    columns = 1 if len(lines) <= ONE_COLUMN_LINES else 2
    rows = -(-len(lines) // columns)
    caps = min(max((text_width(control, 16, theme.BOLD) for control, _ in lines), default=0), WIDEST_CAP) + 21
    words = max((text_width(effect, 18, theme.BOLD) for _, effect in lines), default=0) + 1
    words = min(words, (2 * middle - 100) / columns - caps - 44)
    pitch = caps + words + 44
    width = max(CARD_WIDTH, columns * pitch + 30)
    blurb = wrapped(scene.game.blurb, 18, theme.PLAIN, width - 60) if scene.game.blurb else []
    blurb += ["Player 1  |  Player 2"] * (stage.keys.panes > 1)
    height = 108 + 24 * len(blurb) + LINE_HEIGHT * rows
    y = max(CARD_TOP, height + CARD_FLOOR)
    marks.plate(middle - width / 2, y - height, width, height, (*theme.INK, 235), 16, 2)
    marks.add(scene.game.title, middle, y := y - 32, 28, theme.GOLD, theme.DISPLAY, "center")
    y -= 10
    for line in blurb:
        marks.add(line, middle, y := y - 24, 18, face=theme.PLAIN, align="center")
    for index, (control, effect) in enumerate(lines):
        x = middle + pitch * (index // rows - columns / 2) + 15 + caps
        line_y = y - 38 - LINE_HEIGHT * (index % rows)
        cap = min(text_width(control, 16, theme.BOLD) + 20, caps)
        marks.plate(x - cap, line_y - 13, cap, 26, theme.PAPER, 6, sheen=0.2)
        marks.add(control, x - 10, line_y, 16, theme.INK, align="right", max_width=caps - 20)
        marks.add(effect, x + 14, line_y, 18, max_width=words)
    keys = KEYS_ALONE if stage.occasion.alone else SHELL_KEYS
    marks.add(keys, middle, y - 44 - LINE_HEIGHT * rows, 14, theme.MUTED, theme.PLAIN, "center")


class Briefing(Hud):
    """Shows the controls for the first seconds of a game that has no rounds."""

    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._card: Group | None = None
        self._alpha = 0.0
        self.age_seconds = 0.0

    def wanted(self) -> bool:
        return self.age_seconds < BRIEFING_SECONDS

    def fill(self, marks: Group) -> None:
        fill_controls_card(marks, self.scene, self.stage)

    def on_action(self, name: str, pressed: bool) -> None:
        self.age_seconds = max(self.age_seconds, BRIEFING_SECONDS - 1)

    def on_click(self, x: float, y: float, pressed: bool) -> None:
        """One who has begun to play with the pointer needs to see what lies under the card."""
        if pressed:
            self.age_seconds = max(self.age_seconds, BRIEFING_SECONDS)

    def on_right_click(self, x: float, y: float, pressed: bool) -> None:
        self.on_click(x, y, pressed)

    def update(self, seconds: float) -> None:
        self.age_seconds += seconds
        step = seconds / FADE_SECONDS
        shown = self.scene.seat is not None and self.wanted()
        self._alpha = min(max(self._alpha + (step if shown else -step), 0.0), 1.0)
        if shown and self._card is None:
            self._card = self.labels.group()
            self.fill(self._card)
        if self._card:
            self._card.fade(self._alpha)
            if not (shown or self._alpha):
                self._card.clear()
                self._card = None


class Waiting(Briefing):
    """Says whom the round waits for, and shows the controls until it is about to start."""

    reads = (Round, Player)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._banner = Banner(self, 556, 46, x=play_width(stage) / 2, swell=0)

    def wanted(self) -> bool:
        return self.scene.round.phase < Phase.PLAYING and self.scene.now < self.scene.round.starts_at - 30

    def update(self, seconds: float) -> None:
        super().update(seconds)
        scene, headline, detail = self.scene, "", ""
        if scene.round.phase is Phase.WAITING:
            missing = max(scene.round.needed - len(scene.players), 1)
            headline = f"Waiting for {missing} more player{'s' * (missing > 1)}"
            names = [scene.of(seat, Player).name for seat in sorted(scene.players)]
            detail = f"Here so far: {', '.join(names)}" if names else "Nobody is here yet"
        elif scene.round.phase is Phase.LOADING:
            headline = "Waiting for everyone to load"
        self._banner.say(headline, detail, theme.PAPER)
