"""Effects from the rules text of Magic cards.

`wording` cuts a card's text into words, `parsing` fits them to the rules in `grammar`, and
`paragraphs` makes abilities of them. `cards` turns those into entries, `settling` fits these to one
deck, and `derived` writes the effects file.
"""
