"""Lists with a card on each line. Several formats are dialects of this."""
