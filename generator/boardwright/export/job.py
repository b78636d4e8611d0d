"""What every exporter is given."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from boardwright.cache import Cache
from boardwright.geometry.mesh import Mesh
from boardwright.kit import Plan
from boardwright.project.kit_folder import SYMBOLS_FOLDER

if TYPE_CHECKING:
    from boardwright.export.pictures import Renderer


@dataclass(frozen=True)
class Job:
    plan: Plan
    meshes: Mapping[str, Mesh]
    """The bodies, by the name of their part."""
    inlays: Mapping[str, Mesh]
    """The second bodies, by the name of their part."""
    formats: tuple[str, ...]
    cache: Cache
    folder: Path
    symbols_folder: str = SYMBOLS_FOLDER
    """The kit's folder for the user's pictures, or their model."""

    @functools.cached_property
    def renderer(self) -> "Renderer":
        """One for all the formats, so that each mesh is made ready to draw only once."""
        from boardwright.export.pictures import Renderer  # loads Pillow, which STL alone does without

        return Renderer(self)

    def write(self, name: str, data: bytes) -> None:
        """Add a file to the kit. `name` is relative, with forward slashes."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
