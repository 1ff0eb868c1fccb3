"""Any deck, and scenarios: conditions on the hand that is drawn from it."""

MAX_CARDS = 10_000
