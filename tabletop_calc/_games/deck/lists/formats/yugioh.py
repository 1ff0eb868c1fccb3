"""Yu-Gi-Oh's `.ydk` files and `ydke://` links, which name cards by passcode."""

import base64
import re
import struct

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat, line_pattern
from tabletop_calc._games.deck.lists.games import YUGIOH
from tabletop_calc._games.deck.lists.vocabulary import MAIN

_ZONES = {"#main": MAIN, "#extra": "extra deck", "!side": "side deck"}
_PASSCODE = re.compile(r"([0-9]{1,10})\s*(?:(?:--|#).*)?")
_SCHEME = re.compile(r"\s*ydke:/*", re.IGNORECASE)


def _is_ydk(text: str) -> bool:
    # `#main` also heads some plain lists, so it takes a passcode to tell.
    has_passcodes = line_pattern(r"\d+[ \t]*(--.*)?").search(text)
    is_marked = line_pattern("#main|#extra|!side").search(text)
    return bool(has_passcodes and (is_marked or re.fullmatch(r"\s*+(\d{5,10}\b\s*+)+", text)))


def _read_ydk(listed: DeckList) -> None:
    zone = MAIN
    for number, line in listed.lines.items():
        marker = line.lower().replace(" ", "").replace("#side", "!side").replace("!extra", "#extra")
        if marker in _ZONES:
            zone = _ZONES[marker]
            listed.mark(number, "header", zone)
        elif passcode := _PASSCODE.fullmatch(line):
            listed.add(str(int(passcode[1])), 1, number, zone)
        elif line.startswith("#"):
            listed.mark(number, "comment")
        else:
            listed.fault("expected a passcode, #main, #extra or !side", number)


def _read_link(listed: DeckList) -> None:
    parts = _SCHEME.sub("", "".join(listed.text.split()), count=1).split("!")
    if len(parts) == 1:
        listed.refuse("no '!' ends the main deck of this link; is it cut off?")
    elif any("ydke:" in part.lower() for part in parts):
        listed.refuse("this holds several links; give one deck at a time")
    elif any(parts[len(_ZONES) :]):
        listed.tell("what follows the side deck in this link is left out")
    for zone, part in zip(_ZONES.values(), parts, strict=False):
        try:
            packed = base64.b64decode(part + "=" * (-len(part) % 4), validate=True)
            for (passcode,) in struct.iter_unpack("<I", packed):
                listed.add(str(passcode), 1, None, zone)
        except (ValueError, struct.error):
            listed.refuse(f"the {zone} part is not base64 of 4-byte passcodes; is it cut off?")
    listed.mark_the_rest("code")


YDK = ListFormat("Yu-Gi-Oh .ydk", YUGIOH, _is_ydk, _read_ydk)
LINK = ListFormat("Yu-Gi-Oh ydke link", YUGIOH, _SCHEME.match, _read_link)
