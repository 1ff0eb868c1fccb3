"""The rules of each game: text in, values out, and the plain scoring of one hand."""
