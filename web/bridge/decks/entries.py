"""The user's own effects, as the entries that stand beside those from rules text."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.decks.reading import Deck, Request
from tabletop_calc import CalcError, Document, FaultsError, Note
from tabletop_calc._games.deck.cards.groups import members_of
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.language.effect_parser import read_entry
from tabletop_calc._games.deck.language.effects import Entry
from tabletop_calc._games.deck.language.scenario_file import read_effects_file
from tabletop_calc._games.deck.language.source import Source
from tabletop_calc._inputs.errors import has_faults
from tabletop_calc._inputs.mentions import mention

_NO_USE, _NO_LINES = "{ needs 0 >= 1; }", "{ discount self 0; }"


class OwnEffects(NamedTuple):
    """`faults` are those of each card's correction, which is then not among the `entries`."""

    entries: list[str]
    groups: list[str]
    answers: list[str]
    notes: list[Note]
    faults: dict[str, list[Note]]


def own_effects(deck: Deck, request: Request) -> OwnEffects:
    own = OwnEffects([], [], [], [], {})
    if file := request["files"].get("effects"):
        _add_file(own, deck, Document(file["text"], file["name"]))
    for card, text in request["own"]["corrections"].items():
        if card in deck.derived.cards:  # That of a card that has left waits for its return.
            try:
                own.entries.extend(_correction(deck, card, text))
            except CalcError as error:
                notes = [note for note in error.notes if note.level == "error"]
                own.faults[card] = notes or [Note(error.wording, "error")]
    return own


def derived_file(deck: Deck) -> Document:
    """A study reads this much sooner than it derives it."""
    return Document(deck.derived.text, "auto")


def _add_file(own: OwnEffects, deck: Deck, document: Document) -> None:
    """A file may serve many decks, but the library refuses a lone entry for an absent card."""
    file, catalogue = read_effects_file(document.text(), document.name), deck.study.catalogue
    if has_faults(file.source.notes()):
        raise FaultsError(file.source.notes())
    spare = (group for group in file.groups or [] if not catalogue.groups_meant(group.name))
    groups = {group.name: members_of(group, list(deck.cards), catalogue.cards) for group in spare}
    own.groups.extend(f"{name}={'; '.join(cards)}" for name, cards in groups.items() if cards)
    own.entries.extend(f"{limit} {number}" for limit, number in file.limits)
    own.answers.extend(answer.wording for answer in file.answers)
    made = (
        a.which.cards
        for e in file.effects or []
        if e.text
        for a in e.text.actions
        if a.word == "create"
    )
    tokens = {getattr(each, "text", None) for each in made} | {t.name for t in deck.derived.tokens}

    def is_of_the_deck(entry: Entry) -> bool:
        name = entry.target.text
        if entry.target.kind != "card":
            return groups.get(name) != []
        is_a_slip = catalogue.mistaken_for(name, may_be_short=False)
        return bool(catalogue.meant(name) or is_a_slip or name in (*tokens, *deck.derived.cards))

    own.entries.extend(_text_of(each) for each in file.effects or [] if is_of_the_deck(each))
    if others := [each.target.text for each in file.effects or [] if not is_of_the_deck(each)]:
        names = quoted(dict.fromkeys(others), ", ")
        own.notes.append(Note(f"{mention('effects')}: not in this deck: {names}"))


def _correction(deck: Deck, card: str, text: str) -> list[str]:
    own = _entries_in(text)
    read = _entries_in("\n".join(deck.derived.cards[card].entries))
    entries = [*_cancellations(card, read, own), *map(_text_of, own)]
    study = deck.studied(library=derived_file(deck), effects=entries)
    if faults := [
        note for note in study.notes if note not in deck.study.notes and note.level == "error"
    ]:
        raise FaultsError(faults)
    return entries


def _cancellations(card: str, read: list[Entry], own: list[Entry]) -> Iterator[str]:
    """The library keeps what no own entry replaces, but here a line that is deleted must go."""

    def heads(entries: list[Entry]) -> dict[str, None]:
        firsts = (e for e in entries if e.text and e.text.effects and not e.is_extra)
        return dict.fromkeys(" ".join(_text_of(e).partition("=")[0].split()) for e in firsts)

    def has_lines(entries: list[Entry]) -> bool:
        return any(e.text and e.text.has_lines and not e.is_extra for e in entries)

    yield from (f"{head} = {_NO_USE}" for head in heads(read) if head not in heads(own))
    if has_lines(read) and not has_lines(own):
        yield f"[{card}] = {_NO_LINES}"


def _entries_in(text: str) -> list[Entry]:
    if not text.strip():
        return []
    file = read_effects_file(text, mention("effect"))
    if has_faults(file.source.notes()):
        raise FaultsError(file.source.notes())
    return file.effects or []


def _text_of(entry: Entry) -> str:
    source = Source(entry.source.text, "")
    source.at = entry.target.at
    read_entry(source)
    return "also " * entry.is_extra + source.text[entry.target.at : source.at].strip()
