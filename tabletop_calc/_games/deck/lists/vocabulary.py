"""The words of headers, in every language that we read. All are spelt as `keyword` folds them."""

from tabletop_calc._inputs.names import keyword

MAIN, SIDEBOARD, MAYBEBOARD = "main", "sideboard", "maybeboard"
COMMANDER, COMPANION, LEADER, ABOUT = "commander", "companion", "leader", "about"
OATHBREAKER, SIGNATURE_SPELL, TOKENS = "oathbreaker", "signature spell", "tokens"
CAST_FROM_OUTSIDE = (COMMANDER, OATHBREAKER, SIGNATURE_SPELL)


def words(text: str) -> frozenset[str]:
    return frozenset(keyword(word) for word in text.split(","))


def meanings(spellings: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, text in spellings.items() for word in words(text)}


CATEGORY_ZONES = meanings(
    {
        SIDEBOARD: "sideboard, side deck",
        MAYBEBOARD: "maybeboard, considering",
        COMMANDER: "commander, commanders",
        COMPANION: "companion, companions",
        OATHBREAKER: "oathbreaker, oathbreakers",
        SIGNATURE_SPELL: "signature spell, signature spells",
        "extra deck": "extra deck",
    }
)
"""Where cards are kept that are not drawn from. These words say so even as a card's category."""

SUPPLEMENTARY_DECKS = meanings(
    {
        "attractions": "attractions, attraction deck",
        "stickers": "stickers, sticker sheets",
        "contraptions": "contraptions, contraption deck",
        "planar deck": "planar deck",
        "scheme deck": "scheme deck",
    }
)

ZONES = (
    CATEGORY_ZONES
    | SUPPLEMENTARY_DECKS
    | meanings(
        {
            MAIN: "deck, main, main deck, mainboard, decklist, MD, "
            "mazo, mazzo, baralho, デッキ, 덱, 套牌",
            SIDEBOARD: "side, SB, réserve, reserva, banquillo, サイドボード, 사이드보드, 备牌",
            MAYBEBOARD: "maybe",
            COMMANDER: "commandant, Kommandeur, comandante, 統率者, 커맨더, 指挥官",
            COMPANION: "compagnon, Gefährte, companheiro, compagno, compañero, 相棒",
            "extra deck": "extra",
            "material deck": "material deck",
            "egg deck": "egg deck, digi-egg deck, digi-eggs",
            ABOUT: "about",
        }
    )
)
"""The headers of zones."""

POKEMON_SECTIONS = meanings(
    {
        "Pokémon": "Pokémon",
        "Trainer": "Trainer, Trainers, Dresseur, Dresseurs, Treinador, Entrenador, Allenatore",
        "Energy": "Energy, Energies, Énergie, Energien, Energia",
    }
)

_TYPES = (
    "creature, land, instant, artifact, enchantment, planeswalker, battle, spell, monster, trap, "
    "character, action, song, item, location, event, stage, unit, upgrade, asset, skill"
)
PLURAL_TYPES = frozenset({*(f"{word}s" for word in words(_TYPES)), "sorceries"})
SINGULAR_TYPES = words(f"{_TYPES}, sorcery")
TYPES = SINGULAR_TYPES | PLURAL_TYPES | POKEMON_SECTIONS.keys()

ABBREVIATIONS = meanings(
    {
        "sorcery": "sorc",
        "sorceries": "sorcs",
        "instant": "inst",
        "enchantment": "ench, enchant",
        "enchantments": "enchants",
        "artifact": "arti, artif",
        "creature": "crea, creat",
        "planeswalkers": "walkers",
    }
)
"""Those that need no point. Any other start of a word may be a card, such as Consider."""

TOTALS = words(
    "total, cards, total cards, cards total, cards in total, deck size, total de cartes, "
    "total de cartas, Karten insgesamt, carte totali"
)
FILLERS = words("other, others, and, card, cards")
"""Words that may stand beside types in a header."""

OTHER_PILES = words(
    "token, tokens, planes, schemes, wishlist, wishboard, "
    "leader, leaders, base, legend, champion, battlefields, runes, hero, identity, investigator, "
    "equipment and weapons, inventory, eggs, DON!!, cuts, acquire"
)
"""Some games keep these out of the deck, but a player may also call a part of it so."""

BASIC_LANDS = words(
    "Plains, Island, Swamp, Mountain, Forest, Wastes, Plaine, Île, Marais, Montagne, Forêt, "
    "Ebene, Insel, Sumpf, Gebirge, Wald, Llanura, Isla, Pantano, Montaña, Bosque, "
    "Pianura, Isola, Palude, Montagna, Foresta, Planície, Ilha, Montanha, Floresta, "
    "平地, 島, 沼, 山, 森"
)

COUNT_COLUMNS = words("count, quantity, qty, amount, copies")
NAME_COLUMNS = tuple(
    map(keyword, ["simple name", "card name", "name", "card", "product name", "title"])
)
"""The surest first."""
BOARD_COLUMNS = words("board, zone, section")
ZONE_COLUMNS = meanings(
    {COMMANDER: "commander, is commander", SIDEBOARD: "sideboard, is sideboard"}
)
GROUP_COLUMNS = words("category, categories, secondary categories, tag, tags, group, groups")
TRUTHS = {
    **dict.fromkeys(words("true, yes, y, x, 1, wahr, vrai"), True),
    **dict.fromkeys(words("false, no, n, 0, falsch, faux, "), False),
}
