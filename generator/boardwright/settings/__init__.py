"""Presets: how a setting is declared, the tables that all games share, and loading with overrides."""
