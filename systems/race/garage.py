"""The four cars."""

from dataclasses import dataclass

CAR_LENGTH_M = 4.4
CAR_WIDTH_M = 2.1


@dataclass(frozen=True, slots=True)
class Spec:
    name: str
    blurb: str
    top_speed: float
    """Metres a second, on tarmac and without a boost."""
    power: float
    """Acceleration from rest, in metres a second squared."""
    grip: float
    """The most that the tyres can accelerate it sideways, in the same unit."""
    mass_kg: float
    """A heavy car is slower to change direction, and wins a shove."""
    rough_pace: float
    """The part of its top speed that it keeps off the road."""

    @property
    def dirt_pace(self) -> float:
        """The same on a shortcut."""
        return 0.4 + 0.6 * self.rough_pace


CARS = (
    Spec("Comet", "good at everything", top_speed=46.0, power=20, grip=27, mass_kg=1100, rough_pace=0.5),
    Spec("Arrow", "fastest, but slides", top_speed=52.5, power=19, grip=24.5, mass_kg=900, rough_pace=0.4),
    Spec("Flea", "light, quick and grippy", top_speed=41.5, power=25, grip=30, mass_kg=700, rough_pace=0.55),
    Spec(
        "Bison", "heavy, at home off road", top_speed=48.0, power=18, grip=26.5, mass_kg=1900, rough_pace=0.72
    ),
)


def spec_of(model: int) -> Spec:
    """Any number names a car, so that none from the network can be out of range."""
    return CARS[model % len(CARS)]
