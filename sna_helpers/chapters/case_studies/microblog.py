"""An invented site on which accounts follow and retweet each other."""

import random

import networkx as nx


def invented_site() -> tuple[nx.DiGraph, nx.DiGraph]:
    """Two directed graphs of 180 accounts: who follows whom, and who retweets whom.

    Accounts are followed for their fame, but retweeted for an appeal that is unrelated to fame.
    An arc's ``weight`` in the second graph is the number of retweets.
    """
    rng = random.Random(4)
    moods = "calm bold shy wry keen glad odd wise loud sly warm spry".split()
    animals = "owl fox elk bee yak cod emu ram eel ant jay pug gnu koi hen".split()
    accounts = [f"{mood}_{animal}" for mood in moods for animal in animals]
    rng.shuffle(accounts)
    fame = [1 / place**0.8 for place in range(1, len(accounts) + 1)]
    appeal = {account: rng.lognormvariate(0, 1.1) for account in accounts}
    follows, retweets = nx.empty_graph(accounts, nx.DiGraph), nx.empty_graph(accounts, nx.DiGraph)
    for fan in accounts:
        for idol in rng.choices(accounts, fame, k=rng.choice([2, 3, 5, 10, 30])):
            if idol != fan:
                follows.add_edge(fan, idol)
                if count := int(appeal[idol] * rng.expovariate(1)):
                    retweets.add_edge(fan, idol, weight=count)
    return follows, retweets
