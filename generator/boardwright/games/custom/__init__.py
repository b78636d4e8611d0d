"""A game of one's own: any boards and tokens, from a preset alone."""
