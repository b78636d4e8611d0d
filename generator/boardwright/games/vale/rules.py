"""How to play Vale."""

from boardwright.errors import counted
from boardwright.games.vale.mix import count_nodes, count_tiles
from boardwright.games.vale.settings import Vale
from boardwright.kit import Section

CREDIT = (
    "Vale is a two-player exploration game, first made as laser-cut tiles by a maker-blog author, after the Vale live "
    "role-playing game. These models and this wording of the rules are Boardwright's own."
)
OURS = "Our ruling:"


def rules(settings: Vale) -> tuple[Section, ...]:
    length, nodes = settings.road.length, count_nodes(settings.in_bag)
    road = counted(length, "road tile")
    every_node = f"all {nodes} nodes have" if nodes > 1 else "the node has"
    duke, kahn = ("round, crowned", "square, helmeted") if settings.has_figures else ("round", "square")
    load = "on edge in its pack" if settings.has_figures else "in its well"
    fives = " A five stands for five bags: use it to make change on a node or in a camp." * bool(settings.bag.fives)
    return (
        Section(
            "The aim",
            (
                "Two players explore a valley, laying its tiles as they go. They find resource nodes, and carry the "
                "bags from them home. Whoever brings more bags to their own camp wins.",
                f"One player is the Duke, with the {duke} meeples, and the other the Kahn, with the {kahn} ones.",
                f'Where the original game is silent, a paragraph that starts "{OURS}" gives Boardwright\'s answer.',
            ),
        ),
        Section(
            "Setting up",
            (
                f"Lay the paved road in a line: the Duke's camp, {road}, the ritual site, {road} and the Kahn's camp. "
                "Each road tile has a side path, which may point to either side. Leave room on both sides.",
                f"Mix the other {count_tiles(settings.in_bag)} tiles in the cloth bag. Stand your "
                f"meeples in your camp, stacked, and keep the resource bags within reach as a supply.{fives}",
                f"{OURS} toss a coin for who starts. In the next game, the loser chooses.",
            ),
        ),
        Section(
            "A turn",
            (
                "The players take turns. On yours, you may move each of your meeples one tile along the road or a "
                "path, never across the land. Meeples move alone, or together as a stack, one on top of another.",
                f"{OURS} move them in any order, and finish each move before the next. All your meeples on one tile "
                "are one stack, which any of them may leave. No meeple enters the other player's camp.",
            ),
        ),
        Section(
            "Exploring",
            (
                "When a meeple follows a path off the laid tiles, draw a tile from the cloth bag, lay it there, turned "
                "as you like, and move onto it. It must match every neighbour exactly: path against path, and land "
                "against land. If it cannot, discard it and draw another. The players may take turns at drawing.",
                f"{OURS} if the cloth bag runs out before a tile fits, the meeple stays where it was.",
            ),
        ),
        Section(
            "Resources",
            (
                "When a resource node is laid, it spawns: put 3 bags from the supply on it. Every node that was found "
                "earlier spawns 3 more at the same time.",
                f"A meeple carries up to 2 bags, {load}, even in a stack. They are yours once it has brought them to "
                "your camp.",
                f"{OURS} on your turn, a meeple picks up bags from its tile, or unloads in your camp, without using "
                "its move. Bags in a camp are safe.",
            ),
        ),
        Section(
            "The ritual site",
            (
                "You hold the ritual site while you have any number of meeples on it: one is enough. While you do, "
                "each node on which you have a meeple spawns 5 bags in place of 3.",
                f"{OURS} that includes a node that your meeple has just found. To take the site from the other "
                "player, attack it.",
            ),
        ),
        Section(
            "Attacking",
            (
                "An attack is a larger stack meeting a smaller one on the same path. The larger always wins: three "
                "meeples beat two, and two beat one.",
                "The losers drop their bags and go to a path tile of the winner's choice. If they were caught in a "
                "dead end, they go back to their camp.",
                f"{OURS} to attack, move your stack onto the tile of the smaller one, on a path or on the road. No "
                "stack may enter a tile where the other player has as many meeples or more. The dropped bags stay on "
                "the tile, for anyone to pick up. The tile that the winner chooses must have no meeples on it; if "
                "there is none, the losers go back to their camp.",
            ),
        ),
        Section(
            "The end",
            (
                f"Exploring is over when no path is left to explore, or {every_node} been found. The game ends once "
                "the bags are home too. Count those in each camp: the player with more wins.",
                f"{OURS} a tie goes to the player who holds the ritual site. If neither does, they share the win. If "
                "both agree that no more bags can be brought home, the game ends there.",
            ),
        ),
        Section(
            "Two house rules",
            (
                "These two are Boardwright's, not the original game's. We recommend both.",
                "Put discarded tiles back in the cloth bag after each draw, or most games end with nodes unfound.",
                "A space that no tile in the cloth bag fits is a dead end.",
            ),
        ),
    )
