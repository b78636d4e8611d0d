"""CadQuery that the games share. Only this folder and a game's `models` load the kernel."""
