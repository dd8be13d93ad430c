"""The base of the pages of settings. Each change counts at once."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.screens.page import Page
from game.screens.widgets.choices import Slider, Stepper
from systems.view import sound


class SettingRows(Page):
    def add_stepper(self, caption: str, choices: Mapping[Any, str], setting: str) -> Stepper[Any]:
        value = getattr(self.window.settings, setting)
        return self.panel.row(
            caption, lambda box: Stepper(box, choices, value, lambda new: self.change(**{setting: new}))
        )

    def add_slider(self, caption: str, setting: str) -> Slider:
        def percent() -> int:
            return int(getattr(self.window.settings, setting))

        def slide(share: float) -> None:
            if round(share * 100) != percent():
                self.change(**{setting: round(share * 100)})
                sound.play("ui/move")

        return self.panel.row(
            caption, lambda box: Slider(box, percent() / 100, slide, lambda: f"{percent()}%")
        )

    def change(self, **values: Any) -> None:
        self.window.change_settings(replace(self.window.settings, **values))
