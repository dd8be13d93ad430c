"""What flashes up in the middle of the picture."""

from typing import NamedTuple

import esper

from components.players import Player
from components.race import Missile, Progress
from components.round import Phase
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.race.course import Danger
from systems.race.crews import crew_name
from systems.race.garage import spec_of
from systems.race.places import only_bots_race
from systems.race.view.dashboard import lap_time
from systems.race.view.director import Director
from systems.race.view.pack import Pack, Runner
from systems.race.view.results import Results
from systems.view import sound, theme
from systems.view.hud import Banner, Hud
from systems.view.hud.clock import COUNT_FROM_SECONDS
from systems.view.hud.podium import ordinal
from systems.view.stage import Stage

LAP_CALL_SECONDS = 2.2
WRONG_WAY_SECONDS = 0.8
STUCK_SECONDS = 2.0
STUCK_SPEED = 2.5
ADVICE_UNTIL_SECONDS = 5.5
WARNINGS = {
    Danger.OIL: "Oil spins a car.",
    Danger.MUD: "Mud slows a car.",
    Danger.GEYSER: "Geysers throw a car.",
}
SIZE, SPLIT_SIZE = 58, 38


class Call(NamedTuple):
    title: str = ""
    line: str = ""
    alarm: bool = False


class Calls(Hud):
    """One at a time, the most pressing first."""

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director = stage.find(Pack), stage.find(Director)
        height, size = (0.7, SPLIT_SIZE) if stage.panes > 1 else (0.78, SIZE)
        self._banner = Banner(self, stage.height * height, size)
        self._banner.warm("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!")
        course = scene.map.course
        warnings = dict.fromkeys(WARNINGS[hazard.danger] for hazard in course.hazards)
        self._advice = " ".join([*warnings, *["A green arch marks a shortcut."] * bool(course.shortcuts)])
        self._laps_seen = (0, 0)
        """The followed car, and its laps as of the last frame."""
        self._lap_call, self._lap_seconds = Call(), LAP_CALL_SECONDS
        self._wrong_seconds = self._stuck_seconds = self._over_seconds = 0.0

    def update(self, seconds: float) -> None:
        call, runner = Call(), self._pack.followed
        if self.scene.round.phase is Phase.OVER:
            self._over_seconds += seconds
            if self._pack.leader and self._over_seconds < Results.delay_seconds:
                call = self._winner(self._pack.leader)
        elif runner and self._director.racing:
            self._watch(runner, seconds)
            call = self._in_race(runner)
        elif runner and self.scene.round.starts_at - self.scene.now > COUNT_FROM_SECONDS * TICK_HZ:
            call = self._introduction(runner)
        if call.alarm and call.title != self._banner.title.text:
            sound.play("race/warning", 0.6)
        self._banner.say(call.title, call.line, theme.DANGER if call.alarm else theme.GOLD)
        self._banner.update(seconds)

    def _introduction(self, runner: Runner) -> Call:
        spec, laps = spec_of(runner.model), self.scene.map.course.laps
        if self.scene.seat is None:
            line = "Steer to watch another car"
        elif self.scene.round.starts_at - self.scene.now > ADVICE_UNTIL_SECONDS * TICK_HZ and self._advice:
            line = self._advice
        elif self.scene.seat == runner.seat:
            line = f"You drive the {spec.name}: {spec.blurb}"
        else:
            line = f"You work the turret of {self.scene.of(runner.seat, Player).name}'s {spec.name}"
        return Call(f"{laps} LAP{'S' * (laps > 1)}", line)

    def _winner(self, runner: Runner) -> Call:
        time_ms = runner.standing.time_ms
        return Call(
            crew_name(self.scene, runner.seat), lap_time(time_ms) if time_ms else "Ahead when time ran out"
        )

    def _watch(self, runner: Runner, seconds: float) -> None:
        standing, (entity, laps) = runner.standing, self._laps_seen
        backwards = runner.ahead > 3 and runner.road.way(runner.node, runner.pose.heading) < 0
        stuck = runner.speed < STUCK_SPEED and runner.motion.pedal != 0
        self._wrong_seconds = (self._wrong_seconds + seconds) * backwards
        self._stuck_seconds = (self._stuck_seconds + seconds) * stuck
        self._lap_seconds += seconds
        self._laps_seen = runner.entity, standing.laps
        if entity == runner.entity and standing.laps > laps:
            last_ms = self.scene.components[entity][Progress].last_lap_ms
            best = "  Best lap!" if standing.laps > 1 and last_ms == standing.best_lap_ms else ""
            final = standing.laps == self.scene.map.course.laps - 1
            self._lap_call = Call(
                "FINAL LAP" if final else f"LAP {standing.laps + 1}", lap_time(last_ms) + best
            )
            self._lap_seconds = 0.0
            sound.play("race/finish" if standing.time_ms else "race/lap", 0.8)

    def _in_race(self, runner: Runner) -> Call:
        standing = runner.standing
        if standing.time_ms:
            won = standing.place == 1 and len(self._pack.runners) > 1
            call = Call("WINNER!", "Enjoy your winning lap") if won else Call(self._finish(standing.place))
            if self.scene.seat is not None and only_bots_race(self.scene):
                return call._replace(line=f"{self.stage.keys.caption('fire')}: on to the results")
            return call
        if self._wrong_seconds > WRONG_WAY_SECONDS:
            return Call("WRONG WAY", self._rescue(runner), alarm=True)
        if self._lap_seconds < LAP_CALL_SECONDS:
            return self._lap_call
        if any(
            missile.target == runner.seat and not missile.bolt for _, missile in esper.get_component(Missile)
        ):
            return Call("MISSILE!", alarm=True)
        return Call(line=self._rescue(runner) if self._stuck_seconds > STUCK_SECONDS else "")

    def _finish(self, place: int) -> str:
        return f"{ordinal(place)} PLACE" if len(self._pack.runners) > 1 else "FINISH!"

    def _rescue(self, runner: Runner) -> str:
        return (
            f"{self.stage.keys.caption('reset')}: back on the track" if self.scene.seat == runner.seat else ""
        )
