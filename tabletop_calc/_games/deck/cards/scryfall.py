"""Looking cards up at Scryfall, by the rules of its API. Every answer is kept in the cache."""

import json
import os
import re
import time
from collections.abc import Iterable
from http.client import HTTPException
from importlib.metadata import version
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tabletop_calc._games.deck.cards.facts import CardData, CardFacts
from tabletop_calc._games.deck.cards.magic import of_scryfall
from tabletop_calc._games.deck.cards.names import card_key
from tabletop_calc._inputs.documents import MEGABYTE, reason
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._runtime import store

SOURCE = "Scryfall"
MAX_NAMES = 1_000

_ADDRESS = "https://api.scryfall.com"
_PATH = "/cards/collection"
_HEADERS = {
    "User-Agent": f"tabletop-calc/{version('tabletop-calc')}",
    "Accept": "application/json",
    "Content-Type": "application/json",
}
_NAMES_AT_ONCE = 75
_MAX_REPLY = 20 * MEGABYTE
# In seconds.
_PAUSE, _PAUSE_AFTER_429, _LONGEST_PAUSE, _TIMEOUT = 0.5, 60, 3600, 20
_KEEP_A_MISS, _KEEP_A_CARD = 24 * 3600, 7 * 24 * 3600  # Scryfall advises a week for rules text.
_USE_A_FILE = (
    "to work without it, download Oracle Cards from Scryfall's Bulk Data page, and give that file "
    f"to {mention('card_data')}"
)


def look_up(names: Iterable[str]) -> CardData:
    """A name that Scryfall does not know is not in the result. Offline, an old answer serves."""
    wanted = {card_key(name): name for name in names}
    if len(wanted) > MAX_NAMES:
        problem = f"{len(wanted):,} names are past the limit of {MAX_NAMES:,} for Scryfall"
        raise LimitError(f"{problem}; {_USE_A_FILE}")
    client = _Client((os.environ.get("CALC_SCRYFALL") or _ADDRESS).rstrip("/").removesuffix(_PATH))
    try:
        client.fetch({key: name for key, name in wanted.items() if client.is_due(key)})
    except InputError:
        if wanted.keys() - client.asked_at.keys() - client.records.keys():
            raise
    data = of_scryfall([], SOURCE, [])
    for key in (key for key in wanted if key in client.records):
        for card in _cards_in([client.records[key]]):
            data.add(card)
            if not data.find(wanted[key]):  # Some printings bear another name.
                data.add(card._replace(name=wanted[key]))
    return data


def _cards_in(records: list[Any]) -> list[CardFacts]:
    return list(of_scryfall(records, SOURCE, []).cards.values())


class _Client:
    """The time of the next request is kept too, so that pauses hold from one run to the next."""

    def __init__(self, address: str) -> None:
        if not re.match("https?://", address):
            raise InputError(f"CALC_SCRYFALL is '{address}', but should start with https://")
        self._address = address
        kept = json.loads(store.recall("scryfall", address) or "[{}, {}, 0]")
        self.records: dict[str, Any] = kept[0]
        self.asked_at: dict[str, float] = kept[1]
        self._not_before: float = kept[2]

    def is_due(self, key: str) -> bool:
        kept_for = _KEEP_A_CARD if key in self.records else _KEEP_A_MISS
        return not 0 <= time.time() - self.asked_at.get(key, 0) < kept_for

    def fetch(self, names: dict[str, str]) -> None:
        # The service finds a card of two faces by one of them, but not by both. A slash without
        # spaces may also be part of one name.
        missed = self._fetch({key: re.split(" /+ ", name)[0] for key, name in names.items()})
        slashed = (key for key in missed if re.search(r"\S/", names[key]))
        self._fetch({key: names[key].split("/")[0] for key in slashed})

    def _fetch(self, names: dict[str, str]) -> list[str]:
        """Returns the keys of those that were not found."""
        keys, missed = list(names), []
        for start in range(0, len(keys), _NAMES_AT_ONCE):
            batch = {key: names[key] for key in keys[start : start + _NAMES_AT_ONCE]}
            try:
                missed += self._take(batch, self._post(list(batch.values())))
            finally:
                kept = [self.records, self.asked_at, self._not_before]
                store.keep("scryfall", self._address, json.dumps(kept).encode())
        return missed

    def _take(self, batch: dict[str, str], reply: bytes) -> list[str]:
        """The cards come in the order in which they were asked for, without those not found."""
        try:
            parsed = json.loads(reply)
            records = [_rules_fields(record) for record in parsed["data"]]
            missed = {each["name"] for each in parsed.get("not_found", [])}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"Scryfall's reply is no list of cards; {_USE_A_FILE}") from error
        named = [(of_scryfall([record], SOURCE, []), record) for record in records]
        found = [key for key, name in batch.items() if name not in missed]
        by_place = dict(zip(found, records, strict=True)) if len(found) == len(records) else {}
        for key, name in batch.items():
            record = next((each for data, each in named if data.find(name)), by_place.get(key))
            if record:
                self.records[key] = record
            self.asked_at[key] = time.time()
        return [key for key, name in batch.items() if name in missed]

    def _post(self, names: list[str]) -> bytes:
        wait = self._not_before - time.time()
        if _PAUSE < wait <= _LONGEST_PAUSE:
            raise _told_to_wait(wait)
        time.sleep(min(max(0, wait), _PAUSE))
        body = json.dumps({"identifiers": [{"name": name} for name in names]}).encode()
        pause = _PAUSE
        try:
            with urlopen(Request(self._address + _PATH, body, _HEADERS), timeout=_TIMEOUT) as reply:
                return bytes(reply.read(_MAX_REPLY))
        except HTTPError as error:
            details = _details_of(error)
            if error.code != 429:
                problem = f"Scryfall answered {error.code} ({details})"
                raise InputError(f"{problem}; {_USE_A_FILE}") from error
            asked = re.fullmatch("[0-9]{1,9}", error.headers.get("Retry-After", ""))
            pause = min(max(_PAUSE_AFTER_429, int(asked[0]) if asked else 0), _LONGEST_PAUSE)
            raise _told_to_wait(pause) from error
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            problem = f"cannot reach Scryfall at {self._address} ({reason(cause)})"
            raise InputError(f"{problem}; {_USE_A_FILE}") from error
        finally:
            self._not_before = time.time() + pause


def _details_of(error: HTTPError) -> str:
    """Scryfall explains an error in its reply. A proxy on the way does not."""
    try:
        with error:
            return str(json.loads(error.read(_MAX_REPLY))["details"])[:500]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return error.reason


def _rules_fields(record: dict[str, Any]) -> dict[str, Any]:
    """Without the prices, pictures and links, which are most of it."""
    return {
        field: value
        for field, value in record.items()
        if not isinstance(value, dict) and not field.endswith(("uri", "_id", "_ids"))
    }


def _told_to_wait(seconds: float) -> InputError:
    problem = f"Scryfall has had too many requests (429), so try again in {seconds:.0f} seconds"
    return InputError(f"{problem}; {_USE_A_FILE}")
