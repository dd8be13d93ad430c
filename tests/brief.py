"""A guest game for window tests: Fruit Ninjas with short rounds, teams, a telling view or a maker's slips."""

from dataclasses import replace

from game.catalog.fruit import NINJAS
from game.cli import main


def probe_view():
    from systems.view.actions import Action
    from systems.view.hud import ROUND_HUD, Hud

    class Probe(Hud):
        actions = (Action("jump", "Jump", ("SPACE", "W"), second=("W",)),)

        def __init__(self, scene, stage):
            super().__init__(scene, stage)
            self.pointer, self.keys, self.strokes = (self.labels.add("", 600, y) for y in (30, 60, 90))
            self.stroke, self.lost = 0, True

        def on_pointer(self, x, y):
            self.stroke, self.lost = self.stroke + self.lost, False
            self.pointer.text, self.strokes.text = f"pointer {x:.1f} {y:.1f}", f"stroke {self.stroke}"

        def on_pointer_lost(self):
            self.lost = True

        def update(self, seconds):
            self.keys.text = f"pane {self.stage.pane} {'jumps' if self.stage.keys.held('jump') else 'rests'}"

    return [Probe, *ROUND_HUD]


class Forgetful:
    """A pilot whose maker forgot the `return`."""

    def __init__(self, skill=0, rng=None):
        pass

    def inputs(self, scene, tick):
        pass


def forgetful_view():
    from systems.view.view import View

    class Hand(View):
        def __init__(self, scene, stage):
            super().__init__(scene, stage)
            self.pilot = Forgetful()

    return [Hand]


def noisy_view():
    from systems.view import sound
    from systems.view.view import View

    class Noise(View):
        def update(self, seconds):
            sound.play("pew.wav")

    return [Noise]


if __name__ == "__main__":
    main(
        replace(NINJAS, mode="brief", seconds=2, countdown_seconds=1, game_over_seconds=2),
        replace(NINJAS, mode="probe", view=probe_view, seconds=600, countdown_seconds=0.1),
        replace(NINJAS, mode="teams", view=probe_view, teams=("Foxes", "Herons")),
        replace(NINJAS, mode="forgetful", view=forgetful_view, bots={"aim": Forgetful}),
        replace(NINJAS, mode="noisy", view=noisy_view),
    )
