"""A user's own model, split to fit the bed. It is no game, but gives the pipeline all that one does."""
