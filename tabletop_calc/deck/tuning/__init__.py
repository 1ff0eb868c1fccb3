"""What each card of a list is worth, how many lands it wants, and which swaps gain."""
