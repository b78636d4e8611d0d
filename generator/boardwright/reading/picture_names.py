"""Telling a picture's file from a name or from words, where one setting takes all three."""

import os
import re

AS_TEXT = "text:"
"""Before a picture setting's value, this says that the rest is words, whatever it looks like."""


def names_a_file(value: object) -> bool:
    """Whether a picture setting's value is a path: it starts like one, or ends in an extension."""
    if isinstance(value, str) and not value.casefold().startswith(AS_TEXT):
        return bool(re.search(r"^([.~]*[/\\]|[a-z]:[/\\])|\S\.[a-z][a-z0-9]{1,4}$", value.strip(" \"'"), re.IGNORECASE))
    return isinstance(value, os.PathLike)
