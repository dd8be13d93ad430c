"""The garage in the menus: the chosen car on a turntable, its figures, and the track's outline."""

from collections.abc import Callable

from systems.engine.preview import Area, Selection
from systems.race.garage import CARS, Spec
from systems.race.medals import medals
from systems.race.settings import GUNNER
from systems.race.track import Track
from systems.race.view import bodies
from systems.race.view.bodies import AXLES_M, WHEELS_APART_M
from systems.race.view.dashboard import lap_time
from systems.race.view.outline import TrackOutline
from systems.race.view.trial import MEDAL_COLOURS
from systems.view import theme
from systems.view.labels import Labels
from systems.view.marks import fitting_size
from systems.view.space.mesh import Mesh, cylinder
from systems.view.space.model import Model
from systems.view.space.renderer import Light, Renderer
from systems.view.space.turntable import Turntable
from systems.view.stage import Stage

FIGURES: dict[str, tuple[Callable[[Spec], float], str]] = {
    "Top speed": (lambda spec: spec.top_speed * 3.6, "{:.0f} km/h"),
    "Acceleration": (lambda spec: spec.power / 9.81, "{:.1f} g"),
    "Grip": (lambda spec: spec.grip / 9.81, "{:.1f} g"),
    "Off road": (lambda spec: spec.top_speed * spec.rough_pace * 3.6, "{:.0f} km/h"),
    "Weight": (lambda spec: spec.mass_kg, "{:,.0f} kg"),
}
SHORTEST_BAR = 0.25
CAR_SHARE, FIGURES_SHARE = 0.36, 0.32
"""Of the width. The track has the rest."""
MARGIN = 12
LIGHT = Light((-0.4, -0.6, 0.7), (170, 160, 145), (150, 150, 165), (80, 70, 70))


class Showroom:
    """With `trial`, the track has its medal times."""

    def __init__(self, stage: Stage, area: Area, *, trial: bool = False) -> None:
        self._area, self._trial, self._labels = area, trial, Labels(stage)
        self._turntable = Turntable(Renderer(light=LIGHT), (0, -13.5, 5.6), (0, 0, 0.35))
        rim = cylinder(3.05, 0.16, theme.GOLD, sides=28).moved(z=-0.22).glowing(0.6)
        self._plinth = Model(rim + cylinder(2.9, 0.1, (84, 70, 76), sides=28).moved(z=-0.1), closed=True)
        self._plinth.place()
        self._car, self._colour = Model(Mesh.of([])), theme.seat_colour(0)

    def show(self, selection: Selection) -> None:
        self._labels.clear()
        names, gunner = [spec.name for spec in CARS], selection.choice == GUNNER
        model = names.index(selection.choice) if selection.choice in names else 0
        self._car, self._colour = Model(_car(model, gunner), closed=True), selection.colour
        left, bottom, width, height = self._area
        figures = (left + width * CAR_SHARE, bottom + MARGIN, width * FIGURES_SHARE, height - 2 * MARGIN)
        self._describe_car(None if gunner else CARS[model], *figures)
        start = left + width * (CAR_SHARE + FIGURES_SHARE) + 2 * MARGIN
        self._describe_track(
            selection, start, bottom + MARGIN, left + width - MARGIN - start, height - 2 * MARGIN
        )
        self.update(0)

    def update(self, seconds: float) -> None:
        self._turntable.turn(seconds)
        self._car.clear()
        self._car.place(yaw=self._turntable.heading, tint=self._colour)

    def draw(self) -> None:
        self._labels.draw()
        left, bottom, width, height = self._area
        tall = min(height, 0.95 * width * CAR_SHARE)
        self._turntable.draw(
            (left, bottom + (height - tall) / 2, width * CAR_SHARE, tall), (self._plinth, self._car)
        )

    def _describe_car(
        self, spec: Spec | None, left: float, bottom: float, width: float, height: float
    ) -> None:
        labels, top = self._labels, bottom + height
        name, blurb = (spec.name, spec.blurb) if spec else (GUNNER, "works a friend's turret")
        labels.add(name, left, top - 13, 26, theme.GOLD, theme.DISPLAY, max_width=width)
        labels.add(blurb, left, top - 38, 15, theme.MUTED, theme.PLAIN, max_width=width)
        pitch = min(38, (height - 52) / len(FIGURES))
        for index, (caption, (figure, form)) in enumerate(FIGURES.items() if spec else ()):
            assert spec
            y, least, most = top - 52 - pitch * (index + 1), min(map(figure, CARS)), max(map(figure, CARS))
            share = SHORTEST_BAR + (1 - SHORTEST_BAR) * (figure(spec) - least) / (most - least)
            labels.add(caption, left, y + 15, 14, theme.MUTED)
            labels.add(form.format(figure(spec)), left + width, y + 15, 14, align="right")
            labels.plate(left, y + 1, width, 5, (*theme.PAPER, 36), 3)
            labels.plate(left, y + 1, width * share, 5, self._colour, 3)

    def _describe_track(
        self, selection: Selection, left: float, bottom: float, width: float, height: float
    ) -> None:
        labels, top, middle = self._labels, bottom + height, left + width / 2
        track: Track | None = selection.map
        labels.add(
            selection.map_title,
            middle,
            top - 13,
            fitting_size(selection.map_title, 22, theme.DISPLAY, width),
            theme.GOLD,
            theme.DISPLAY,
            "center",
            max_width=width,
        )
        if track is None:
            labels.add("?", middle, bottom + height / 2 - 10, 72, (*theme.PAPER, 60), theme.DISPLAY, "center")
            return
        course = track.course
        size = f"{course.laps} lap{'s' * (course.laps > 1)} of {track.count * track.step_m / 1000:.1f} km"
        labels.add(size, middle, top - 38, 15, theme.MUTED, theme.PLAIN, "center", max_width=width)
        TrackOutline(labels, track, (left + 8, bottom + 30, width - 16, height - 88))
        if self._trial:
            for index, (name, time_ms) in enumerate(medals(track)):
                x = left + width * (index + 0.5) / 3
                labels.add(
                    lap_time(time_ms, 1),
                    x,
                    bottom + 7,
                    min(14, width // 11),
                    MEDAL_COLOURS[name],
                    align="center",
                )
        else:
            has = {
                "hills": course.hills,
                "shortcut": course.shortcuts,
                "bridge": course.bridges and not course.hills,
            }
            words = [word for word, some in has.items() if some]
            words += dict.fromkeys(hazard.danger.name.lower() for hazard in course.hazards)
            labels.add(
                ", ".join(words), middle, bottom + 7, 14, face=theme.PLAIN, align="center", max_width=width
            )


def _car(model: int, gunner: bool) -> Mesh:
    body = bodies.body_of(model)
    wheel = bodies.wheel().scaled(body.wheel_m, body.wheel_m, body.wheel_m).untinted()
    wheels = [
        wheel.moved(axle, side * WHEELS_APART_M, body.wheel_m) for axle in AXLES_M for side in (-0.5, 0.5)
    ]
    return Mesh.join([body.mesh, *wheels, *[bodies.turret().moved(-0.3, 0, body.roof_m - 0.05)] * gunner])
