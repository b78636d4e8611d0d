"""The local page. It uses the names in `boardwright.__all__` alone, and knows no game."""
