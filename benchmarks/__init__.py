"""Speed against the yardstick and a peer. Run with `make bench`."""
