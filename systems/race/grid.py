"""The starting grid."""

from dataclasses import replace

import esper

from components.players import Choice, Player
from components.race import Aim, Car, Kit, Motion, Pose, Progress, Radio, Standing, Turret
from systems.engine.server_world import ServerSystem
from systems.race.crews import gunners
from systems.race.driving import Aiming, Driving
from systems.race.garage import CARS
from systems.race.settings import GUNNER, MOST_CARS
from systems.race.track import Track

ROW_GAP_M = 4.5
POLE_GAP_M = 7.0


class Grid(ServerSystem):
    """Gives each player the car or the turret that they chose."""

    reads = (Player,)
    writes = (Choice, Standing)
    creates = (Car, Pose, Motion, Kit, Progress, Standing, Radio, Turret, Aim)
    needs = (Driving, Aiming)

    def open(self) -> None:
        self._started = False

    def joined(self, seat: int) -> None:
        self.world.add(self.world.players[seat], Standing())
        self.world.add(self.world.players[seat], Radio())
        if self.world.of(seat, Player).bot:
            self.world.of(seat, Choice).name = CARS[seat % len(CARS)].name
            self.changed(self.world.players[seat], Choice)
        if self._started:
            self._board(seat, rides=self.world.game.settings.crews or self._chose_turret(seat))

    def start(self) -> None:
        self._started = True
        seats = sorted(self.world.players)
        riders = [seat for seat in seats if self._chose_turret(seat)]
        if self.world.game.settings.crews:
            unpaired = [seat for seat in seats if seat not in riders][len(riders) :]
            riders += unpaired[1::2]
        # Bots take the front rows, which gives people something to overtake.
        for seat in sorted(set(seats) - set(riders), key=lambda seat: not self.world.of(seat, Player).bot):
            self._board(seat, rides=False)
        for seat in riders:
            self._board(seat, rides=True)

    def left(self, seat: int) -> None:
        """A gunner whose driver leaves takes the wheel."""
        for driver, rider in gunners().items():
            if seat in (driver, rider):  # The gunner's is a copy, and may be a moment old.
                self.world.add(self.world.players[rider], replace(self.world.of(driver, Standing)))
        car, gunner = self.world.owned(seat, Car), gunners().get(seat)
        turret = self.world.owned(gunner, Turret)
        if car is not None and gunner is not None and turret is not None:
            parts = self.world.components[car]
            self.world.despawn(turret)
            self.world.spawn(
                Car(gunner, parts[Car].model), *(parts[k] for k in (Pose, Motion, Kit, Progress))
            )

    def _chose_turret(self, seat: int) -> bool:
        return self.world.of(seat, Choice).name == GUNNER

    def _board(self, seat: int, *, rides: bool) -> None:
        drivers = [car.seat for _, car in esper.get_component(Car)]
        free = set(drivers) - set(gunners())
        if free and (rides or len(drivers) >= MOST_CARS):
            # People ride together before anyone rides with a bot, and with whoever joined just before them.
            bot = self.world.of(seat, Player).bot
            driver = min(free, key=lambda d: (self.world.of(d, Player).bot != bot, d > seat, abs(d - seat)))
            self.world.spawn(Turret(seat, driver), Aim())
        else:
            self._line_up(seat, len(drivers))

    def _line_up(self, seat: int, slot: int) -> None:
        track: Track = self.world.map
        along = track.count - (POLE_GAP_M + slot * ROW_GAP_M) / track.step_m
        pose = Pose(*track.spot(along, track.road_m * (-0.4 if slot % 2 else 0.4)))
        names, choice = [spec.name for spec in CARS], self.world.of(seat, Choice).name
        model = names.index(choice) if choice in names else 0
        self.world.spawn(Car(seat, model), pose, Motion(int(along)), Kit(), Progress())
