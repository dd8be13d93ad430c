"""The cars' radios."""

from components.race import Controls, Radio
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick


class Tuner(ServerSystem):
    """Tells everyone which station each player has on."""

    writes = (Radio,)
    reads_input = True

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            radio, (controls, _) = self.world.of(command.seat, Radio), command.inputs(Controls)
            if radio.station is not controls.station:
                radio.station = controls.station
                self.changed(self.world.players[command.seat], Radio)
