from game.commands.bot import TerminalBot
from net.conditioner import Conditions
from net.messages import Join
from tests.toy import TOY


def test_a_bot_says_once_why_it_has_another_name(host, capsys):
    match = host(TOY)
    match.join("Ann")
    bot = TerminalBot(Join("Ann"), match.find_game, dial=match.dial(Conditions()))
    for _ in range(60):
        bot.update(match.now)
        match.step()
    assert capsys.readouterr() == (
        "",
        "The name Ann belongs to someone else on this server, so you are Ann 2.\n",
    )
