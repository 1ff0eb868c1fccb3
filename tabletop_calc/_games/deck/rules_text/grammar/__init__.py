"""The grammar of Magic's rules text, as tables of patterns. `parsing.py` explains their notation.

Each file holds some of its symbols, and any symbol may use any other.
"""
