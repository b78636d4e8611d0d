"""The boards of a game of one's own."""
