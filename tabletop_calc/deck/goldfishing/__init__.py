"""A Magic deck played alone: on which turn it wins, how it plays, and where it stumbles."""
