"""Vale, as the registry sees it."""

from boardwright.games.game import Game, Simulation
from boardwright.games.vale.adviser import ValeAdviser
from boardwright.games.vale.design import design
from boardwright.games.vale.faces import FACES
from boardwright.games.vale.legend import legend
from boardwright.games.vale.mix_form import ValeMix
from boardwright.games.vale.rules import CREDIT, rules
from boardwright.games.vale.settings import Vale
from boardwright.games.vale.simulation import Options, simulate

GAME = Game(
    "Vale",
    CREDIT,
    Vale,
    design,
    rules,
    simulation=Simulation(Options, simulate),
    faces=FACES,
    adviser=ValeAdviser(),
    legend=legend,
    leading=("tile.shape", "tile.size", "road.length", "tile.colour", "path.colour", "box.include"),
    mix=ValeMix(),
)
