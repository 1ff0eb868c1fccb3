"""Magic's lands on curve: costs, lands, and the opening that leads to them."""
