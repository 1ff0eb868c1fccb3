"""How many cards of one kind you will hold."""
