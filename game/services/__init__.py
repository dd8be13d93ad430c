"""What a server offers beside play: names, scores, recordings, discovery, metrics and the directory."""

from argparse import ArgumentTypeError

from game import how_to_install
from game.errors import Failure
from game.folders import data_folder
from game.server.options import Options
from game.server.service import Service
from net.address import Address
from net.invite import advertised


def chosen(options: Options) -> list[Service]:
    """Those that the options ask for. Each is imported only then, so a plain server stays small."""
    from game.services.admin_service import AdminService
    from game.services.name_saver import NameSaver
    from game.services.result_saver import ResultSaver
    from game.services.score_server import ScoreServer
    from game.services.scores import HighScores

    data, url = options.data or data_folder(), options.database
    names = NameSaver(data, url=url)
    wanted: list[Service] = [
        ResultSaver(data, options.results, url),
        names,
        ScoreServer(HighScores(data, url)),
        AdminService(data, names),
    ]
    if options.record:
        from game.services.room_recorder import RoomRecorder

        wanted.append(RoomRecorder(options.record))
    if options.announce:
        from game.services.announcer import Announcer

        wanted.append(Announcer())
    if options.directory:
        wanted.append(_directory_service(options))
    if options.metrics_port is not None:
        from game.services.metrics import Metrics

        wanted.append(Metrics(Address(options.metrics_bind, options.metrics_port)))
    return wanted


def _directory_service(options: Options) -> Service:
    if not (options.directory and options.advertise):
        raise ArgumentTypeError("--directory needs --advertise, which is where players reach this server")
    if options.game.lasting:
        raise ArgumentTypeError(f"{options.game.title} is one world on one server, and needs no --directory")
    try:
        from game.services.directory import Directory
        from game.services.directory_service import DirectoryService
    except ModuleNotFoundError:
        raise Failure(f"--directory needs the redis package: {how_to_install('directory')}") from None
    try:
        address = advertised(options.advertise, options.port)
        return DirectoryService(
            Directory(options.directory, address, options.identity.key if options.identity else b"")
        )
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
