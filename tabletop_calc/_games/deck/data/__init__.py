"""Card data: the types, costs and colours of cards, from a file that the user has."""
