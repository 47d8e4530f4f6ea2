"""An invented network of ratings, whose rules are known because we made them up."""

import itertools
import random

import networkx as nx


def invented_market() -> nx.DiGraph:
    """A directed graph in which 120 traders rate those with whom they have dealt.

    Each arc has a ``sign`` of +1 or -1. Nobody looks at anyone else's ratings.

    Every sixth trader is a ``cheat``. Honest traders deal mostly within their own town, of which
    there are four; cheats roam. A cheat is rated -1 nine times in ten, and anyone else once in 25.
    """
    rng = random.Random(0)
    market: nx.DiGraph[int] = nx.DiGraph()
    market.add_nodes_from((trader, {"cheat": trader % 6 == 0}) for trader in range(120))
    for rater, rated in itertools.permutations(range(120), 2):
        rater_cheats, rated_cheats = (market.nodes[each]["cheat"] for each in (rater, rated))
        chance = 0.22 if rater // 30 == rated // 30 else 0.01
        if rater_cheats or rated_cheats:
            chance = 0.02 if rater_cheats else 0.09
        if rng.random() < chance:
            unhappy = rng.random() < (0.9 if rated_cheats else 0.04)
            market.add_edge(rater, rated, sign=-1 if unhappy else 1)
    return market
