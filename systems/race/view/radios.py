"""Each car's radio. Other cars' are heard as they come near."""

from collections import deque
from pathlib import Path

from components.race import Radio, Station
from net.text import plain
from resources.user_files import UnreadableFile
from systems.audio.sound_file import ENDINGS, FORMATS, Song
from systems.engine.scene import Scene
from systems.race.view.director import Director
from systems.race.view.noises import heard
from systems.race.view.pack import Pack
from systems.view import sound
from systems.view.hud import Hud
from systems.view.stage import Stage

TUNES = (Station.NITRO, Station.DUSK, Station.FUNK)
OWN_VOLUME, RIVAL_VOLUME = 0.6, 0.45
CAPTION_SECONDS = 4.0
MUSIC_SUFFIXES = (*ENDINGS, ".m4a", ".aac", ".wma")
"""With some that cannot be played, so that the player is told."""


class Jukebox:
    """Plays the player's own files, those in folders too, in the order of their names, round and round."""

    def __init__(self, folder: Path) -> None:
        music = (path for path in folder.rglob("*") if path.suffix.lower() in MUSIC_SUFFIXES)
        songs = (path for path in music if not path.name.startswith("._"))  # macOS leaves those beside each.
        self._files = deque(sorted(songs, key=lambda path: str(path).casefold()))
        self._song: Song | None = None
        self._complaint = ""
        self.caption = f"Put your music in {folder}"

    def play(self) -> None:
        """Call it every frame. A file that cannot be decoded is named, and passed over."""
        if self._song and not self._song.ended:
            return
        if self._song and self._song.trouble:
            self._pass_over(self._files.pop(), self._song.trouble)
        self._song = None
        if self._files:
            self._start(self._files.popleft())

    def _start(self, path: Path) -> None:
        try:
            self._song = sound.song(path, OWN_VOLUME)
        except UnreadableFile as error:
            self._pass_over(path, str(error))
            return
        self._files.append(path)
        self.caption = plain(path.stem, 60) + (f" ({self._complaint})" if self._complaint else "")
        self._complaint = ""

    def _pass_over(self, path: Path, cause: str) -> None:
        self._complaint = f"cannot play {plain(path.name, 60)}: {plain(cause, 60)}"
        self.caption = f"{self._complaint}; save it as {FORMATS}"

    def close(self) -> None:
        if self._song:
            self._song.stopping = True


class Radios(Hud):
    """A station is as loud as the nearest car that has it on. Others hear a tune in place of own files."""

    reads = (Radio,)
    spans_panes = True  # Two panes would play each tune twice, out of step.

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._pack, self._director = stage.find(Pack), stage.find(Director)
        self._loops: dict[Station, sound.Loop] = {}
        self._jukebox: Jukebox | None = None
        self._caption = self.labels.add(
            "", stage.width / 2, 24, 17, align="center", outline=True, max_width=1000
        )
        self._caption_seconds = 0.0

    def update(self, seconds: float) -> None:
        scene, own = self.scene, self._pack.followed
        loudest = dict.fromkeys(TUNES, (0.0, 0.0))
        tuned = Station.OFF
        for runner in self._pack.runners.values():
            seat = scene.seat if runner is own and scene.seat in scene.players else runner.seat
            station = scene.of(seat or 0, Radio).station
            if runner is own and scene.seat is not None:
                tuned = station
            elif station is Station.OWN:
                station = TUNES[runner.seat % len(TUNES)]
            if station in loudest:
                volume, pan = heard(self._director.camera, runner.place)
                level = (OWN_VOLUME, 0.0) if runner is own else (RIVAL_VOLUME * volume**1.5, pan)
                loudest[station] = max(loudest[station], level)
        for station, (volume, pan) in loudest.items():
            if volume and station not in self._loops:
                self._loops[station] = sound.Loop(f"race/radio_{station.name.lower()}", 0, is_music=True)
            if station in self._loops:
                self._loops[station].set(volume, pan=pan)
        self._play_own(tuned is Station.OWN)
        if own and scene.seat is not None:
            self._announce(self._jukebox.caption if self._jukebox else tuned.name.title(), seconds)

    def close(self) -> None:
        self._play_own(False)
        for loop in self._loops.values():
            loop.stop()

    def _play_own(self, wanted: bool) -> None:
        if wanted:
            self._jukebox = self._jukebox or Jukebox(self.scene.game.settings.music_folder())
            self._jukebox.play()
        elif self._jukebox:
            self._jukebox.close()
            self._jukebox = None

    def _announce(self, name: str, seconds: float) -> None:
        self._caption_seconds -= seconds
        if self._caption.text != f"Radio: {name}":
            self._caption.text, self._caption_seconds = f"Radio: {name}", CAPTION_SECONDS
        self._caption.alpha = max(0.0, min(1.0, self._caption_seconds * 2))
