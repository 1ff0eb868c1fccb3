"""Yu-Gi-Oh's `.ydk` files and `ydke://` links, which name cards by passcode."""

import base64
import re
import struct
from collections import Counter
from collections.abc import Mapping

from tabletop_calc._games.deck.lists.deck_list import MAIN, DeckList
from tabletop_calc._inputs.mentions import mention

_ZONES = {"#main": MAIN, "#extra": "extra deck", "!side": "side deck"}
_PASSCODE = re.compile(r"([0-9]{1,10})\s*(?:(?:--|#).*)?")


def read_ydk(text: str, source: str) -> DeckList:
    listed, zone = DeckList(source, "Yu-Gi-Oh .ydk"), MAIN
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        marker = "".join(line.lower().split()).replace("#side", "!side").replace("!extra", "#extra")
        if marker in _ZONES:
            zone = _ZONES[marker]
        elif passcode := _PASSCODE.fullmatch(line):
            listed.add(str(int(passcode[1])), 1, zone)
        elif line and not line.startswith("#"):
            listed.fault("expected a passcode, #main, #extra or !side", number, line)
    return listed


def read_ydke(text: str, source: str) -> DeckList:
    listed = DeckList(source, "Yu-Gi-Oh ydke link")
    parts = "".join(text.split())[len("ydke://") :].removesuffix("!").split("!")
    if len(parts) != len(_ZONES):
        listed.refuse(f"a link is ydke://main!extra!side!, but this has {len(parts)} parts")
        return listed
    for zone, part in zip(_ZONES.values(), parts, strict=True):
        try:
            packed = base64.b64decode(part + "=" * (-len(part) % 4), validate=True)
            for (passcode,) in struct.iter_unpack("<I", packed):
                listed.add(str(passcode), 1, zone)
        except (ValueError, struct.error):
            listed.refuse(f"the {zone} part is not base64 of 4-byte passcodes; is it cut off?")
    return listed


def rename(listed: DeckList, names: Mapping[int, str]) -> None:
    """Put names in the place of passcodes. Artworks of one card merge."""
    passcodes = [card for card in listed.cards if re.fullmatch("[0-9]{1,10}", card)]
    if not passcodes:
        listed.warn(f"{mention('names')} has no effect, since this list has no passcodes")
    known = {passcode: names[int(passcode)] for passcode in passcodes if int(passcode) in names}
    if unknown := [passcode for passcode in passcodes if passcode not in known]:
        listed.warn(f"no name is known for {', '.join(unknown)}; these keep their passcodes")
    renamed: Counter[str] = Counter()
    for card, copies in listed.cards.items():
        renamed[known.get(card, card)] += copies
    listed.cards = renamed
