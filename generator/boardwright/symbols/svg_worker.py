"""Run as a script: renders the SVG described on standard input, where a crash or a hang harms nothing else."""

import json
import sys

import resvg_py

if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin.buffer)))
    except ValueError as error:
        sys.exit(str(error))
