"""Options and files in, a table out. No arithmetic."""
