"""What every kind of question shares: `exact`, `simulate` and `compare`, written once."""
