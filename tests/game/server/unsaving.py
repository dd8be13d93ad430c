"""Fruit Ninjas with a service that has lost something by the time the server stops."""

from dataclasses import replace

from game import catalog
from game.cli import main
from game.errors import Failure
from game.server.service import Service


class Unsaved(Service):
    def close(self):
        raise Failure("3 rounds could not be saved")


if __name__ == "__main__":
    main(replace(catalog.find(), services=lambda: [Unsaved()]))
