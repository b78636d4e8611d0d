"""An SVG file checked, put in the terms that the renderer knows, and drawn as pixels."""
