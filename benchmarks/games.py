"""Games as they are named on a benchmark's command line."""

from argparse import ArgumentTypeError

from doublesix import DoublesixError, Rules


def rules_of(text: str) -> Rules:
    """From GAME or GAME:PLAYERS. As an argument's `type`, it refuses a bad one before any work starts."""
    game, _, players = text.partition(":")
    if players and not players.isdecimal():
        raise ArgumentTypeError(
            f"The number of players comes after the colon, as in block:3, not “{players}”."
        )
    try:
        return Rules.preset(game, players=int(players)) if players else Rules.preset(game)
    except DoublesixError as error:
        raise ArgumentTypeError(str(error)) from None
