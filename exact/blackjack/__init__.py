"""Blackjack21: rating policies, answering them, and solving the game."""
