"""Effects from the rules text of Magic cards.

`wording` cuts a card's text into words, `parsing` fits them to the rules in `grammar`, and `faces`
gathers their meanings as abilities. `cards` turns those into entries, `settling` fits these to one
deck, `entries` keeps those that can matter, and `derived` makes the effects file.
"""
