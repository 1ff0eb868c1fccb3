"""How a message names a setting or a function, so that each interface can spell it its own way.

Python's user reads `deck_size`, and the command line's reads --deck-size. The marks are two of
Unicode's noncharacters, which are set apart for such use inside a program.
"""

import re
from collections.abc import Callable

_FLAGS = {"card_data": "--cards", "try_card": "--try"}
_MENTION = re.compile("\ufdd0([a-z_.]+)\ufdd1")


def mention(name: str) -> str:
    """A setting, such as `deck_size`, or a public function, such as `deck.simulate`."""
    return f"\ufdd0{name}\ufdd1"


def spelt(wording: str, spelling: Callable[[str], str] = "`{}`".format) -> str:
    return _MENTION.sub(lambda found: spelling(found[1]), wording)


def as_flag(setting: str) -> str:
    return _FLAGS.get(setting, f"--{setting.replace('_', '-')}")


def as_command(function: str) -> str:
    """`deck.count_exact` is `calc deck count exact`."""
    return "calc " + re.sub("[._]", " ", function.removeprefix("soleil_noir."))


def in_our_words(wording: str) -> str:
    """On the command line a setting is an option, and a function is a command."""
    return spelt(wording, lambda name: f"`{as_command(name)}`" if "." in name else as_flag(name))
