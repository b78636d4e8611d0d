"""The library's sentences about files and folders, which the user of the page does not have, and what it says instead.

A message names a setting as a `Key`, which needs no entry here. tests/studio/test_wording.py finds what does.
"""

import re

_PHRASES = {
    r'set ink = "(\w+)"': r"set its “Ink” to \1",
    r"give its words as credit in set\.toml": "type its words as the “Credit”",
    r"drawn at scale = (\S+)\. Set that scale in set\.toml, or a smaller offset": r"drawn at \1 of its size",
    r"For a picture of your own, put it in a folder, and .* set\.toml": "For a picture of your own, drop it in",
    r"or a folder of (\d+) pictures": r"or \1 symbols of your own",
    r'Name a set such as "space", or a folder': "Choose a set, or drop in pictures",
    r" For pictures, name their folder in place of the list\.": " Pictures can be dropped in.",
    r" is no folder, so it is read as a list of icons\.": " has no icon that is known.",
    r"For a folder, check its name and where you are\.": "Choose icons by their names.",
    r"as a PNG or SVG, and give that as its file": "as a PNG or SVG, and drop that in",
    r"Give the icon's code: text = \S+\.$": "Paste the icon itself in place of its name.",
    r", and simulate the mix again": "",
    r'a tile of kind = "node"': "a node",
    r"Add a board, such as \[.*\] with a count": "Add a board, or a token with a count",
    r"^A text file of rules for": "The rules for",
    r"(with|use) each_symbol": r"\1 “Each symbol”",
    r"Fetch the model itself with `git lfs pull`": "Download the model itself",
    r"Leave svg and dxf out of ": "Leave the laser sheets out of ",
    r"Leave step out of ": "Leave the STEP files out of ",
    r"Correct it, or remove the line\.": "Correct it.",
    r'Remove it or set it to "auto"': "Empty it",
    r'a picture such as "map\.svg"': "upload a picture",
    r"^A picture's file": "An uploaded picture",
    r"Use a font that has it, or other text": "Use other letters, or a picture of it",
    r"a folder of pictures, or icons' names": "or add your own",
    r"To choose, name pictures duke, .*": "To choose, open a card and set its “Emblem of”.",
    r"^Write one such as": "Type a number such as",
    r"^Leave it out\.$": "Switch it off.",
    r"\ba picture's file\b": "an uploaded picture",
    r"a folder of pictures, or icons by name: \"[a-z,]+\"": "pictures of your own, or icons",
}
_COMPILED = [(re.compile(pattern), instead) for pattern, instead in _PHRASES.items()]


def rephrased(text: str) -> str:
    for pattern, instead in _COMPILED:
        text = pattern.sub(instead, text)
    return text
