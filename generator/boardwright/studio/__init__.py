"""The local page: a thin shell over the library, which knows no game by name."""
