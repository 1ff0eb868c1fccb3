"""Magic's card data: the records of Scryfall, and those of MTGJSON's AtomicCards."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tabletop_calc._games.deck.cards.facts import CardData, CardFacts, Face
from tabletop_calc._inputs.errors import InputError, Note

Record = Mapping[str, Any]

_TYPES = "Land Creature Instant Sorcery Artifact Enchantment Planeswalker Battle"
# Their names are often those of real cards.
_NO_CARDS = {"token", "double_faced_token", "art_series", "emblem", "front_card"}
_YIELDING = {"reversible_card", "vanguard", "planar", "scheme"}
_PLAYTEST_SETS = ("cmb1", "cmb2", "unk")
_EITHER_FACE = {"modal_dfc", "split", "aftermath"}
_TRANSFORMS = re.compile(r"(?i)\b(transform|craft with|convert\b|daybound|disturb)")


class _FieldError(Exception):
    """A record has a field of the wrong type."""


def of_scryfall(values: Iterable[Any], source: str, notes: list[Note]) -> CardData:
    """Each value is a card, or a reply that lists cards."""
    data, settled = CardData([source], usual_types=_TYPES.split()), set[str]()
    for record in _records(values, source, notes):
        name = record.get("name")
        if not isinstance(name, str):
            raise _foreign(source) if name is None else _wrong(source, str(name), "name", "text")
        for alias in _other_names(record):
            data.add_alias(alias, name)
        if name in settled:  # A file of every printing has each card many times.
            continue
        try:
            card = _scryfall_card(name, record)
        except _FieldError as error:
            raise _wrong(source, name, *error.args) from None
        if card:
            data.add(card)
            settled.update([] if card.yields else [name])
    return data


def _other_names(record: Record) -> Iterator[str]:
    """Those on a printing in another language, or with another theme."""
    faces = record["card_faces"] if _is_list_of(record.get("card_faces"), dict) else []
    for field in ("flavor_name", "printed_name"):
        names = [name for face in (record, *faces) if isinstance(name := face.get(field), str)]
        yield from (names[0], " // ".join(names)) if names else ()


def of_mtgjson(entries: Iterable[tuple[str, Any]], source: str) -> CardData:
    data = CardData([source], usual_types=_TYPES.split())
    for name, records in entries:
        if not (records and _is_list_of(records, dict)):
            raise _foreign(source)
        try:
            data.add(_mtgjson_card(name, records))
        except _FieldError as error:
            raise _wrong(source, name, *error.args) from None
    return data


def _records(values: Iterable[Any], source: str, notes: list[Note]) -> Iterator[Record]:
    has_more = False
    for value in values:
        if not isinstance(value, dict):
            raise _foreign(source)
        if value.get("object") == "error":
            raise InputError(f"{source} holds an error of Scryfall's: {value.get('details')}")
        if _is_list_of(value.get("data"), dict):
            has_more = bool(value.get("has_more"))
            yield from _records(value["data"], source, notes)
        elif value.get("object") == "bulk_data":
            raise InputError(f"{source} only describes bulk data; download the file that it names")
        elif value:
            yield value
    if has_more:
        notes.append(Note(f"{source} is one page of a search that has more", "warning"))


def _scryfall_card(name: str, record: Record) -> CardFacts | None:
    if supertype := _text(record, "supertype"):  # Pokémon's data comes in the same kind of list.
        return CardFacts(name, [supertype, *_list(record, "subtypes"), *_list(record, "types")])
    layout = _text(record, "layout")
    if layout in _NO_CARDS:
        return None
    faces = [
        Face(
            _text(face, "name") or name,
            _text(face, "mana_cost"),
            _text(face, "type_line"),
            _text(face, "oracle_text"),
            *_numbers(face),
        )
        for face in _list(record, "card_faces", dict) or [record]
    ]
    is_playtest = "playtest" in _list(record, "promo_types") or record.get("set") in _PLAYTEST_SETS
    makes, identity = _list(record, "produced_mana"), _letters(record, "color_identity")
    return _card(name, layout, faces, makes, identity, is_playtest)


def _mtgjson_card(name: str, records: Sequence[Record]) -> CardFacts:
    real = [record for record in records if not record.get("isFunny")]
    records = real or records
    faces = [
        Face(
            _text(face, "faceName") or name,
            _text(face, "manaCost"),
            _text(face, "type") or " ".join(_list(face, "types")),
            _text(face, "text"),
            *_numbers(face),
        )
        for face in (records if "side" in records[0] else records[:1])
    ]
    makes = [colour for face in records for colour in _list(face, "producedMana")]
    identity = _letters(records[0], "colorIdentity")
    return _card(name, _text(records[0], "layout"), faces, makes, identity, not real)


def _card(
    name: str,
    layout: str,
    faces: list[Face],
    makes: Sequence[str],
    identity: str | None,
    is_playtest: bool,
) -> CardFacts:
    yields = is_playtest or layout in _YIELDING
    if len(faces) > 1:
        faces = list({face.name: face for face in faces}.values())
        name = " // ".join(dict.fromkeys(name.split(" // ")))
    if layout in ("", "reversible_card"):
        layout = _layout_of(faces)
    in_hand = faces if layout in _EITHER_FACE else faces[:1]
    types = list(dict.fromkeys(word for face in in_hand for word in face.types))
    return CardFacts(name, types, faces, "".join(dict.fromkeys(makes)), layout, identity, yields)


def _layout_of(faces: Sequence[Face]) -> str:
    """For a record that does not state it."""
    front, back = faces[0], faces[-1]
    if len(faces) == 1:
        return "normal"
    if {"Adventure", "Omen"} & set(back.types):
        return "adventure"
    if re.search(r"\bprepared\b", front.text):
        return "prepare"
    is_modal = back.cost or (
        "Land" in back.types and not _TRANSFORMS.search(front.text + back.text)
    )
    return "modal_dfc" if is_modal else "transform"


def _text(record: Record, field: str) -> str:
    value = record.get(field)
    if value is not None and not isinstance(value, str):
        raise _FieldError(field, "text")
    return value or ""


def _numbers(face: Record) -> list[str]:
    """Both sources write them as text, but a file of the user's own may not."""
    fields = ("power", "toughness", "loyalty")
    return [str(face[f]) if type(face.get(f)) is int else _text(face, f) for f in fields]


def _list(record: Record, field: str, of: type = str) -> list[Any]:
    value = record.get(field)
    if value is not None and not _is_list_of(value, of):
        raise _FieldError(field, "a list of texts" if of is str else "a list of objects")
    return value or []


def _letters(record: Record, field: str) -> str | None:
    return None if record.get(field) is None else "".join(_list(record, field))


def _is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(each, kind) for each in value)


def _wrong(source: str, card: str, field: str, expected: str) -> InputError:
    return InputError(f"{source}: the {field} of '{card}' should be {expected}")


def _foreign(source: str) -> InputError:
    return InputError(f"{source} is JSON, but neither Scryfall's cards nor MTGJSON's AtomicCards")
