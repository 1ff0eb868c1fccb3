"""The effects that a deck's own rules text gives it, and what the user must know of them."""

from collections.abc import Container, Sequence

from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.language.scenario_file import ScenarioFile
from tabletop_calc._games.deck.rules_text.derived import Derived, derive
from tabletop_calc._games.deck.study.deck_builder import BLANK, DeckBuilder
from tabletop_calc._games.deck.study.options import DeckOptions
from tabletop_calc._inputs.documents import Document
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention


def built_with_data(
    file: ScenarioFile | None, options: DeckOptions, asked: Sequence[str]
) -> DeckBuilder:
    """A card that is varied may be new to the deck, if the card data knows it."""
    data = options.data
    if data is None:
        problem = f"effects are read from card data; give {mention('card_data')}"
        raise InputError(f"{problem} a file, or the word scryfall")
    new = [name for name, _ in options.vary if data.find(name)]
    return DeckBuilder(file, options, [*asked, *new], "")


def derived_for(built: DeckBuilder, options: DeckOptions) -> Derived:
    most = {card: max(counts) for card, counts in built.varied_cards().items()}
    deck = {card: copies for card, copies in {**built.deck, **most}.items() if card != BLANK}
    return derive(deck, options.commanders, options.data)


def derived_library(
    file: ScenarioFile | None, options: DeckOptions, asked: Sequence[str]
) -> tuple[Document | None, Derived]:
    derived = derived_for(built_with_data(file, options, asked), options)
    has_entries = any(card.entries for card in derived.cards.values())
    return Document(derived.text, "auto") if has_entries else None, derived


def lack_of_colours(derived: Derived, described: Container[str] = ()) -> str | None:
    cards = (card for card in derived.cards.values() if card.name not in described)
    names = quoted((card.name for card in cards if card.needs_commander), ", ")
    problem = f"no commander's colours are known, so {names} would make no mana"
    return f"{problem}; name it with {mention('commander')}" if names else None


def refuse_unknown_power(derived: Derived) -> None:
    """For a question about damage."""
    if names := [card.name for card in derived.cards.values() if card.lacks_power]:
        raise InputError(
            f"damage cannot be counted, as the card data gives no power for {quoted(names, ', ')}; "
            "use Scryfall's data, or add the columns Power and Toughness to a table",
            "card_data",
        )
