"""An open game for two that is too large for fractions: the same states in arrays, and floats."""
