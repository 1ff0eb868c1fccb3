"""Magic: the chance that your lands pay for each spell on time."""
