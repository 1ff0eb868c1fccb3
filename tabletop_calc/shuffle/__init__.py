"""How well riffling mixes a deck of any size."""

from tabletop_calc.shuffle.measuring import measure

__all__ = ["measure"]
