"""Chapter 12's two studies of the table ``sna.load_table("dblp-se")``."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

import networkx as nx
import pandas as pd

from sna_helpers.measures.partition import groups_of

MAX_FRIENDS, MAX_PAPERS = 8, 5
DULL_WORDS = {"with", "from", "using", "based", "software", "towards"}


def joining_cases(
    papers: pd.DataFrame,
    friends_in_group: Callable[[nx.Graph, set[str]], Mapping[str, int]],
    connectedness: Callable[[nx.Graph, set[str], str], float | None],
) -> pd.DataFrame:
    """Count the outsiders of each conference in each year, and those of them who joined it.

    Give it the table of papers and your own two functions. The result has a row for each kind
    of outsider, with these columns:

    - ``friends``: co-authors who have published at the conference. Over 8 are left out.
    - ``ties``: pairs of those friends who have written together.
    - ``papers``: papers written so far, where 5 stands for 5 or more.
    - ``cases`` and ``joined``: how many such outsiders there were, and how many joined.
    """
    coauthors: nx.Graph = nx.Graph()
    members: dict[object, set[str]] = {}
    written: Counter[str] = Counter()
    cases = []
    for _, this_year in papers.groupby("year"):
        for venue, accepted in this_year.groupby("venue"):
            present = set().union(*accepted["authors"])
            old = members.get(venue, set())
            outsiders = friends_in_group(coauthors, old) if old else {}
            for person, friends in outsiders.items():
                share = connectedness(coauthors, old, person) if friends >= 2 else None
                ties = round((share or 0) * math.comb(friends, 2))
                cases.append((friends, ties, min(written[person], MAX_PAPERS), person in present))
            members[venue] = old | present
        for authors in this_year["authors"]:
            coauthors.add_nodes_from(authors)
            coauthors.add_edges_from(itertools.combinations(set(authors), 2))
            written.update(authors)
    table = pd.DataFrame(cases, columns=["friends", "ties", "papers", "joined"])
    kinds = table[table["friends"] <= MAX_FRIENDS].groupby(["friends", "ties", "papers"])
    return kinds["joined"].agg(cases="size", joined="sum").reset_index()


class RecentPapers(NamedTuple):
    """Papers, their words, and two partitions of them to compare communities with."""

    shared_author: nx.Graph  # joins two papers if they have an author in common
    titles: dict[str, set[str]]  # the words of each paper's title
    venues: list[set[str]]  # the papers of each conference
    shuffled: list[set[str]]  # groups of the same sizes, dealt at random


def recent_papers(papers: pd.DataFrame) -> RecentPapers:
    """The papers at four conferences from 2011 on, taken from the table of all papers.

    The result has the fields ``shared_author``, ``titles``, ``venues`` and ``shuffled``.
    """
    chosen = papers["venue"].isin(["FASE", "GPCE", "ICPC", "MSR"]) & (papers["year"] >= 2011)
    recent = papers[chosen & (papers["authors"].str.len() > 0)]
    ids = list(recent["paper"])
    byline = dict(zip(ids, map(set, recent["authors"]), strict=True))
    shared_author = nx.empty_graph(ids)
    shared_author.add_edges_from(
        (a, b) for a, b in itertools.combinations(ids, 2) if byline[a] & byline[b]
    )
    titles = {
        paper: set(re.findall("[a-z]{4,}", title.lower())) - DULL_WORDS
        for paper, title in zip(ids, recent["title"], strict=True)
    }
    venues = groups_of(dict(zip(ids, recent["venue"], strict=True)))
    wrong_labels = recent["venue"].sample(frac=1, random_state=0)
    shuffled = groups_of(dict(zip(ids, wrong_labels, strict=True)))
    return RecentPapers(shared_author, titles, venues, shuffled)
