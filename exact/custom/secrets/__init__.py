"""Solves a game with secrets.

`course` reads off the graph what each player sees on the way. `stages` cuts the game wherever no
secret is left, and `sequence_form` solves each stage. `equilibrium` puts them together.
"""
