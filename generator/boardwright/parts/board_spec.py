"""What a game says of a board."""

from dataclasses import dataclass

import shapely

from boardwright.errors import Key
from boardwright.kit import Relief
from boardwright.parts.slab import Slab
from boardwright.splitting.cells import Cells
from boardwright.splitting.plan import SplitPlan
from boardwright.splitting.seam_map import SeamMap


@dataclass(frozen=True)
class BoardSpec:
    """A board before it is cut."""

    name: str
    """The name of its assembly, and the start of its parts' names."""
    slab: Slab
    role: str = "board"
    seams: SeamMap | None = None
    """Where seams may run, if the slab's own pockets and bosses are no guide. `Cells` must hold the whole board."""
    preferred: SplitPlan | None = None
    """The game's own split, which is tried before any grid."""
    size_key: Key | None = None
    """The setting that makes the board larger or smaller, for hints."""
    standing: tuple[str, ...] = ()
    """The roles or names of the parts that stand in its sockets, which the checks then try in each."""
    accent: Relief | None = None
    """A second colour for all above a height in the slab. It rises with the face, if the board is made thicker."""
    warnings: tuple[str, ...] = ()
    credits: tuple[str, ...] = ()
    """Who drew the pictures on it."""
    colour: str = ""
    """Its filament, if that is not the one that the boards share."""
    called: str = ""
    """What a person calls it, where the name will not do."""
    stem: str = ""
    """What follows its role in its parts' names, where its own name may not be safe in a file's."""
    engraving: shapely.Geometry | None = None
    """What a laser burns into its face. With this, its parts can be cut from sheets."""

    @property
    def cells(self) -> Cells | None:
        """The lattice, if seams keep to the lines of one."""
        return self.seams if isinstance(self.seams, Cells) else None

    @property
    def part_name(self) -> str:
        return f"{self.role}-{self.stem}" if self.stem else self.name

    @property
    def noun(self) -> str:
        return self.called or self.name
