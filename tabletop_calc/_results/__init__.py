"""The table that every engine fills, its cross-check, and the ways to show it. Knows no game."""
