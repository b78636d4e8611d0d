"""Seven Stones. Its CadQuery library is `boardwright.games.seven_stones.models`."""
