"""Blackjack21: two players, one card of each value, and no betting."""
