"""Whether text that no template reads could bear on drawing or mana, for better or for worse."""

import re

from tabletop_calc._games.deck.rules_text.wording import Ability


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE)


_OF_THE_OPPONENT = re.compile(
    r"\b(?:(?:target|each|an|that) opponent|your opponents|they(?! have)"
    r"|target player(?![^.]* draws)|(?:that|defending|enchanted|each other) player(?! draws| adds)"
    r"|(?:its|that \w+'s|enchanted \w+'s) (?:controller|owner)(?! adds))"
    r" (?:(?!\byou\b|\byour\b|gains? control of ~|, then draw )[^.])*",
    re.IGNORECASE,
)
_HELPS = _any_of(
    r"adds? (?:\{|\w+ mana|an amount|an additional|that much|\w+ \{|mana)[^.]*",
    "draws?(?! step)|scry|surveil|mills?|(?:your|their) library|explores?|investigate",
    "your graveyard and library|it's a land",
    "(?:is|becomes) an? (?:Plains|Island|Swamp|Mountain|Forest)",
    "connives?|discover|learn|seek|manifest|cloak|clash|venture|the monarch|the initiative",
    "Treasures?|(?:Clue|Blood|Gold|Powerstone|Map|Lander|Junk|Vibranium|land) tokens?",
    r"costs? [^.]*less|without paying|rather than pay|may (?:cast|play)|may pay \S+ rather",
    r"untap (?:\w+ ){0,5}(?:lands?|permanents?|artifacts?|Forests?|Elf|Gate)",
    "onto the battlefield(?! attacking)|(?:in)?to your hand|from your hand|additional lands?",
    "(?:from|in) (?:your|a) graveyard (?:to|on)|(?:return|put) [^.]*cards? [^.]*to the battlefield",
    r"you (?:own|control)(?:\.|, then) return (?:it|that card) to the battlefield",
    "extra turns?|for mana|unspent mana|spend mana|enter untapped|basic land type|land types?",
    r"a copy of|copies of|copy (?:it|that|target)",
    "opening hand|(?:spells?|cards?) [^.]*ha(?:s|ve) (?:convoke|cascade|affinity|flashback)",
    "affinity|convoke|delve|improvise|cascade|storm|suspend|evoke|madness|miracle|dredge|emerge",
    r"\w*cycling|transmute|transfigure|foretell|plot|warp|surge|spectacle|prowl|dash|blitz",
    "(?:mega)?morph|disguise|prototype|impending|offering|hideaway|ripple|assist|ninjutsu|recover",
)
_HURTS = _any_of(
    "discards?|sacrifices?|skips?|lose the game|end the turn|gains? control of ~",
    r"(?:doesn't|don't) untap during (?:your|their)|can't untap|exert ~",
    r"(?:you|players?) can't (?:cast|play|draw|search)|can't be (?:cast|played)|costs? [^.]*more",
    r"return [^.]*(?:you control|~|all \w+) to (?:its|their) owner(?:'s|s') hands?",
    r"(?:exile|shuffle|tap|destroy) (?:~|[^.]*you control)(?! deals)|put ~ (?:on|into)",
    r"(?:exile|put|shuffle)s? [^.]*(?<!to )(?:your|their) hand",
    r"exile [^.]*(?:of|from) your library|(?<!opponents control )enters? tapped|would enter",
    r"additional cost|cast ~ only|spend only|maximum hand size is|if you would draw",
    r"(?:destroy|exile) all (?:\w+ ){0,3}"
    "(?:lands|permanents|Plains|Islands|Swamps|Mountains|Forests)",
    r"lands are \w+",
    "cumulative upkeep|echo|vanishing|fading|champion an?|phasing|spree|tiered|epic|exploit",
)
_SWEEPS = re.compile(
    r"(?i)(?:destroy|exile) (?:all|each) [^.]*?(creature|artifact|enchantment)"
    r"|damage to each (?:other )?(creature)|all (?:other )?(creature)s get -"
)
_RESTRICTS = _any_of("only", "unless", "instead", "rather than", "untap ~")
_HARMLESS = _any_of(
    "damage|life|gets?|gains?|loses?|destroy|regenerate|fights?|becomes?|prevent|proliferate",
    r"(?:exile|tap|untap|return) (?:up to \w+ )?target|create|counters? on|bolster|amass|populate",
    r"can't (?:block|attack|be)|attacks?|blocks?|blocked|doesn't untap",
    "goad|detain|still lands?|support",
    "opponents?|target player|that player|its controller|the Ring tempts you|has haste",
)
_TRIGGER = re.compile(r"(?:When|Whenever|At) (?:[^,]|, (?=\w+,|or |and |if ))*, ")
_COST = re.compile(r'[^."]*?: ')
_PLAIN_KEYWORDS = re.compile(
    r"(?i)flash\b|kicker|multikicker|ward|equip|enchant|protection|split second|bestow|overload"
    r"|entwine|escalate|buyback|cipher|rebound|replicate|conspire|flashback|jump-start|retrace"
    r"|unearth|embalm|eternalize|scavenge|persist|undying|devour|partner\b(?! with)|crew|fuse"
    r"|myriad|awaken|aftermath|extort|prowess|bloodthirst|sunburst|evolve|ascend"
    r"|amplify|splice|haunt"
)
RARE_TARGET = re.compile(
    r"(?i)target [^.]*?\b(?:spell|ability|attacking|block\w+|you control|card)\b"
)
"""One that a player on their own cannot count on."""
_OPTIONAL = re.compile(
    r"(?i)(?:if you would [^,]*, )?\byou may [^.]*(?:\. (?:If|When) you do,[^.]*)?"
    r'|"[^".]*: [^"]*"'
    r"|can't cause [^.]*"
    r'|"Whenever [^,"]* attacks[^"]*"'
    r"|exile the top [\w ]+ of your library(?=\. [^.]*you may (?:cast|play))"
    r"|(?-i:Shuffle ~ into its owner's library|Exile ~)\.$"
)
_AVOIDABLE_TRIGGER = re.compile(
    r"Whenever [^,]*\b(?:attacks|blocks|deals (?:combat )?damage|is dealt|opponent controls dies)"
    r"|When ~ (?:dies|is put into a graveyard from the battlefield), return"
    r"|If [^,]*opponent controls"
)


def bears(ability: Ability) -> bool:
    effect = _effect_of(ability.text)
    is_keyword = not ability.text.endswith((".", '"')) and not _PLAIN_KEYWORDS.match(ability.text)
    if _PLAIN_KEYWORDS.match(ability.text) and "—" in ability.text:
        return False
    reminder = _effect_of(ability.reminder.strip(" ()")) if is_keyword else ""
    return bool(_HELPS.search(effect) or _HELPS.search(reminder)) or is_drawback(ability.text)


def is_drawback(text: str) -> bool:
    """An ability that is activated, or that waits for combat or an opponent, need never be used."""
    is_avoidable = _COST.match(text) or _AVOIDABLE_TRIGGER.match(text)
    return not is_avoidable and bool(_HURTS.search(_OPTIONAL.sub("", _effect_of(text))))


def is_in_the_way(text: str) -> bool:
    """Whether a part of a spell that is not read may be a price or a condition of the rest."""
    return is_drawback(text) or bool(RARE_TARGET.search(text)) or not _HELPS.search(text)


def swept_type(text: str) -> str | None:
    """What it destroys all of. That only hurts a deck whose mana comes from such cards."""
    found = None if _COST.match(text) else _SWEEPS.search(_OPTIONAL.sub("", text))
    spares_us = re.search("you don't control|opponents? controls?|player controls", text)
    return next(filter(None, found.groups())).capitalize() if found and not spares_us else None


def is_harmless(clause: str) -> bool:
    """Known to do nothing to the rest of its ability."""
    ours = _OF_THE_OPPONENT.sub("", clause)
    is_doubtful = _HELPS.search(ours) or _HURTS.search(ours) or _RESTRICTS.search(clause)
    return bool(_HARMLESS.search(clause)) and not is_doubtful


def _effect_of(text: str) -> str:
    start = _TRIGGER.match(text) or _COST.match(text)
    effect = re.sub(r"Activate only [^.]*", "", text[start.end() :] if start else text)
    return _OF_THE_OPPONENT.sub("", effect)
