"""Dealing at random. Never imports `exact`, and never draws from an exact distribution."""
