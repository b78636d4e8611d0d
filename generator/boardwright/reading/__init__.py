"""Input as people save and type it. Every file, path and number from a user comes in through here."""
