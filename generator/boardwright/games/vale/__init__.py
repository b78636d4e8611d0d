"""Vale. Its CadQuery library is `boardwright.games.vale.models`."""
