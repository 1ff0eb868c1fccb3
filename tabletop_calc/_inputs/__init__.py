"""Taking what people type and save. Knows no game."""
