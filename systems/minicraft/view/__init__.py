"""Minicraft on the screen."""

from systems.view.view import View

VIEWS: list[type[View]] = []
