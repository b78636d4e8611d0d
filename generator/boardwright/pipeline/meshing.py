"""Meshing many solids: on several cores where that is free and safe, else one after another."""

from collections.abc import Generator, Iterable, Mapping

from boardwright.cad.kernel import make_mesh
from boardwright.cad.loading import load_kernel, may_have_run
from boardwright.errors import CheckError, InputError
from boardwright.kit import Recipe
from boardwright.processes import StoppedError, cores_to_fork_on, map_in_forks

MOST_FORKS = 4


def count_solids(recipes: Iterable[Recipe]) -> int:
    """How many of the recipes need the kernel."""
    return sum(not recipe.gives_mesh for recipe in recipes)


def make_meshes(recipes: Mapping[str, Recipe]) -> Generator[bytes, None, None]:
    """Each recipe's mesh as bytes, in order. The names are for messages."""
    solids = count_solids(recipes.values())
    # A fork shares the loaded kernel, which a fresh process would take as long to load as the solids take to build.
    forks = 1 if solids < 2 or may_have_run() else min(solids, MOST_FORKS, cores_to_fork_on())
    if solids:
        load_kernel()
    try:
        yield from map_in_forks(forks, mesh_bytes, recipes, recipes.values())
    except StoppedError:
        raise CheckError(
            ["CadQuery stopped short, perhaps for lack of memory. Close other programs, and try again."]
        ) from None


def mesh_bytes(name: str, recipe: Recipe) -> bytes:
    """The recipe's mesh. A failure to make it is a CheckError about `name`."""
    try:
        return make_mesh(recipe).to_bytes()
    except (OSError, InputError, CheckError):
        raise
    except Exception as error:  # the kernel's exceptions share no base class
        failure = "its mesh could not be made" if recipe.gives_mesh else "CadQuery could not build it"
        raise CheckError([f"{name}: {failure} ({error!r}). Change a dimension slightly."]) from error
