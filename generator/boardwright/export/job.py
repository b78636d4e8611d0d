"""What every exporter is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from boardwright.cache import Cache
from boardwright.kit import Plan
from boardwright.mesh import Mesh


@dataclass(frozen=True)
class Job:
    plan: Plan
    meshes: Mapping[str, Mesh]
    """By part name."""
    inlays: Mapping[str, Mesh]
    """The second bodies, by the name of their part."""
    formats: tuple[str, ...]
    slicer: str
    cache: Cache
    folder: Path

    def write(self, name: str, data: bytes) -> None:
        """Add a file to the kit. `name` is relative, with forward slashes."""
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
