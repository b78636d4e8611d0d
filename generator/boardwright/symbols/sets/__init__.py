"""Symbol sets: a folder with its set.toml, a built-in set, or a list of icons."""
