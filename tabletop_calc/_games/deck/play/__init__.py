"""Playing a deck out: turns, mulligans, and cards that draw, dig and search."""
