"""Playing a deck out, by expectimax over counts of cards."""
