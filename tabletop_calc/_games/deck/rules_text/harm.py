"""Whether text that the grammar does not read could make a card worse than it is played.

These word lists never make a card whole. They only decide whether it may be played without it.
"""

import re
from collections.abc import Sequence


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE)


_NO_BURDEN = _any_of(
    r"(?<!damage to )(?:(?:target|each|an|that) opponent|your opponents|"
    r"(?:target|defending|each other) "
    r"player|its controller) (?:(?!\byou\b|\byour\b|gains?\b)[^.])*",
    r"(?:if you would [^,]*, )?you may [^.]*(?:\. (?:if|when) you do ,[^.]*)?",
    r'"[^".]*: [^"]*"',
    r"if you cast it any time a sorcery [^.]*|draws? [^.,]* , then discards? a card(?! at)",
    r"(?:creatures?|spells?|permanents?) (?:your opponents|an opponent|you don't) [^.]*",
    r"exile the top [\w ]+ of your library(?= \. [^.]*you may (?:cast|play)| and [^.]*you may)",
    r"exile ~ [^.]*return (?:it|him|her) to the battlefield",
    r"(?:cast this way|that spell|that card|if it) would [^.]*exile \w+(?: card)? instead",
    r"exile (?:the top|that many|cards from the top) [^.]*your library(?= .*you may (?:cast|play))",
    r"(?:exile|sacrifice) (?:it|them|that token|those tokens|the tokens?) at the beginning [^.]*",
)
_HURTS = _any_of(
    "discards?|sacrifices?|skips?|loses? the game|can't win|end the turn|gains? control of "
    "(?:~|it)",
    r"(?:doesn't|don't) untap during (?:your|their)|can't untap|exchange",
    r"(?:you|players?) can't (?:cast|play|draw|search|activate|attack)|can't be "
    r"(?:cast|played|activated)",
    r"costs? [^.]*more|can't attack|can only attack|isn't a creature|attacks? only",
    r"returns? [^.]*(?:you control|they control|~|all \w+|each \w+) to (?:its|their) "
    r"owner(?:'s|s') hands?",
    r"(?:exile|shuffle|tap|destroy) (?:~|[^.]*you control)(?! deals)|put ~ (?:on|into)",
    r"(?:exile|put|shuffle)s? [^.]*(?<!to )(?<!from )(?:your|their) (?:hand|graveyard)",
    r"exile [^.]*(?:of|from) your library|enters? tapped|would enter|enters? tapped",
    r"additional cost|cast ~ only|spend only|maximum hand size is|if you would draw(?! a card "
    r"while| a card , draw)",
    r"(?:destroy|exile) (?:all|each)|damage to each (?:other )?(?:\w+ )?creature",
    r"(?:lands|all \w+) are \w+|remove all counters",
    r"(?:~|it|creatures?|control) gets? [+-][\dX]+/-[1-9X]|(?:~|it|creatures|control) "
    r"gets? -[1-9X]",
    r"-\d/-\d counters? on (?:~|it|each)|(?:opponent|player) gains \w+ life|loses? all abilities",
    r"prevent all [^.]*(?:dealt by|combat damage that would be dealt \.)|phases? out|(?<!have "
    r")defender",
    r"counter (?:it|that spell)|instead of any other|don't cause|base power and toughness 0",
    r"-\d/-\d counters? on (?:enchanted|[^.]*you control)|remove \w+ \+1/\+1 counters? from",
    r"(?:exile|destroy|tap) (?:it|that permanent|enchanted|equipped)",
    r"damage to (?:another )?target creature you control|shuffles? (?:it|~) into|tap all lands",
    "gains control of (?:all|enchanted)|untap only|tap all untapped|player (?:taps an|exiles)",
    "counter the spell|return each other|doesn't untap during its|have base power and toughness 1",
    r"destroy (?:that creature|those lands|one of)|return that creature to its|game is a draw",
    r"costs \w+ mana to cast|prevent [^.]*(?:~|it) would",
    r"shuffles? all|return it to its owner's hand|turn ~ face down",
    r"damage minus|half that damage|would deal [^.]*(?:, instead|prevent)|assigns? (?:no )?combat",
    r"damage to (?:him|her)self|would be dealt to a player|attached only",
    r"can't (?:be equipped|have counters|be put|cycle|cast additional)",
    r"each player puts [^.]*on top|untap during its controller's untap",
    "cumulative upkeep|echo|vanishing|fading|champion an?|phasing|spree|tiered|epic|stun counters?",
)
_OPTIONAL = re.compile(
    r"(?!cumulative|echo|choose|at |when)[\w -]* — |.*turned face up ,|.*rather than pay ~'s|as an "
    r"additional cost to "
    r"cast ~ , you may"
)
_LIMITS = _any_of(
    "^X|target|only|unless|can't|rather than|if you don't|otherwise",
    "(?:exile|sacrifice|destroy) (?:it|them|th(?:at|ose|e) (?:tokens?|creatures?))|prevent",
    "return (?:it|them|that creature|those creatures) [^.]*hands?|until your next turn",
    "(?<!may )(?:transform|flip (?:~|it))",
)
_GAINS = _any_of(
    "you may|draws?|create|put|gets?|gains?|deals?|destroy|exile|return|search|copy|untap|scry|add",
    "surveil|amass|enters with|mill|cast|attach",
    "proliferate|explores?|investigate|populate|bolster|transform|becomes?|tap|look|reveal|fights?",
    "manifest|learn|venture|discover|clash|the Ring tempts|the monarch|the initiative|incubate",
)


def hurts(words: Sequence[str]) -> bool:
    return bool(_HURTS.search(_NO_BURDEN.sub("", " ".join(words))))


def is_optional(words: Sequence[str]) -> bool:
    """Such as an activated ability, or a keyword with a cost."""
    return ":" in words or bool(_OPTIONAL.match(" ".join(words)))


def can_be_skipped(words: Sequence[str]) -> bool:
    """Whether the rest of an ability stands without this sentence."""
    text = " ".join(words)
    return bool(_GAINS.search(text)) and not hurts(words) and not _LIMITS.search(text)
