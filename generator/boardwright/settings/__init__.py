"""How a setting is declared and validated, and the tables that games share."""
