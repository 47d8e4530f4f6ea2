"""Readers of the data sets that are downloaded. Each takes the paths of its files."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import networkx as nx

from .records import (
    Columns,
    Nodes,
    Records,
    as_columns,
    contacts,
    directed,
    memberships,
    nodes_in,
    read_lines,
    undirected,
)

PAIR = ("source", "target")
PARTIES = {"D": "Democrat", "R": "Republican", "I": "Independent"}


def _integers(path: Path, *columns: str) -> Columns:
    """Read whole numbers, parted by commas or white space. Headers and comments are skipped."""
    rows = " ".join(line for line in read_lines(path) if line[:1].isdigit())
    numbers = list(map(int, rows.replace(",", " ").split()))
    return {column: numbers[i :: len(columns)] for i, column in enumerate(columns)}


def _fields(path: Path, separator: str) -> Iterator[list[str]]:
    return (line.split(separator) for line in read_lines(path))


def _edge_list(
    columns: tuple[str, ...], build: Callable[[Columns, Nodes], nx.Graph], path: Path
) -> Records:
    found = _integers(path, *columns)
    table = {end: found[end] for end in PAIR} | found
    return Records(table, nodes_in(table), build)


def _calls(table: Columns, nodes: Nodes) -> nx.Graph:
    G = contacts(table, nodes)
    nx.set_edge_attributes(G, 0, "duration")
    for u, v, seconds in zip(table["source"], table["target"], table["duration"], strict=True):
        if u != v and seconds > 0:  # a missed call is recorded as -1
            G[u][v]["duration"] += seconds
    return G


def _email_departments(edges: Path, labels: Path) -> Records:
    people = zip(*_integers(labels, "node", "department").values(), strict=True)
    nodes: Nodes = {person: {"department": department} for person, department in people}
    return Records(_integers(edges, *PAIR), nodes, directed)


def _bitcoin(path: Path) -> Records:
    rows = (
        (int(u), int(v), 1 if int(rating) > 0 else -1, int(rating), int(float(time)))
        for u, v, rating, time in _fields(path, ",")
    )
    table = as_columns([*PAIR, "sign", "rating", "time"], rows)
    return Records(table, nodes_in(table), directed)


def _tribes(path: Path) -> Records:
    lines = read_lines(path)
    labels = lines[lines.index("ROW LABELS:") + 1 : lines.index("COLUMN LABELS:")]
    tribes = [label.title() for label in labels]
    cells = [line.split() for line in lines[lines.index("DATA:") + 1 :]]
    matrices = {1: cells[: len(tribes)], -1: cells[len(tribes) :]}
    rows = (
        (tribes[i], tribes[j], sign)
        for i, j in combinations(range(len(tribes)), 2)
        for sign, matrix in matrices.items()
        if matrix[i][j] == "1"
    )
    return Records(as_columns([*PAIR, "sign"], rows), {tribe: {} for tribe in tribes}, undirected)


def _politicians(columns: tuple[str, ...], accounts: Path, arcs: Path) -> Records:
    _, *people = _fields(accounts, "\t")
    handles = {number: handle for _, number, handle, _ in people}
    nodes: Nodes = {
        handle: {"name": name, "party": PARTIES[party]} for name, _, handle, party in people
    }
    _, *rows = _fields(arcs, "\t")
    table = as_columns(columns, ((handles[u], handles[v], int(count)) for u, v, count in rows))
    return Records(table, nodes, directed)


def _retweets_2010(edges: Path, clusters: Path) -> Records:
    # The file runs from author to retweeter; the course's arcs point at whoever gets the attention.
    rows = (
        (int(retweeter), int(author), int(time), int(urls))
        for author, retweeter, _, urls, time, *_ in _fields(edges, "\t")
    )
    table = as_columns([*PAIR, "time", "urls"], sorted(rows, key=lambda row: row[2]))
    nodes: Nodes = {int(node): {"cluster": cluster} for node, cluster in _fields(clusters, "\t")}
    return Records(table, nodes, contacts)


def _amazon(ratings: Path, categories: Path) -> Records:
    table = _integers(ratings, "user", "item", "rating", "time")
    nodes: Nodes = {f"user {user}": {"bipartite": 0} for user in sorted(set(table["user"]))}
    for item, category in zip(*_integers(categories, "item", "category").values(), strict=True):
        nodes.setdefault(f"item {item}", {"bipartite": 1, "categories": []})
        nodes[f"item {item}"]["categories"].append(category)
    for kind in ("user", "item"):
        table[kind] = [f"{kind} {number}" for number in table[kind]]
    return Records(table, nodes, undirected)


def clean_cast(entries: list[str]) -> list[str]:
    """Keep the names in a scraped cast list. Scraps such as "voices of" would link strangers."""
    names = []
    for entry in entries:
        name = " ".join(entry.removeprefix("and ").replace(", Jr", " Jr").split()).lstrip(". ")
        is_note = re.search(r"^[(\[]|[()\]]$|:|^The$", name)
        is_capitalised = not name[:1].islower() and not name.split(" ")[-1].islower()
        is_stage_name = re.match(r"[a-z]+\.[a-z]", name)  # will.i.am, k.d. lang
        if any(map(str.isalpha, name)) and not is_note and (is_capitalised or is_stage_name):
            names.append(name)
    return list(dict.fromkeys(names))


def _credits(work: str, people: str, table: Columns, nodes: Nodes) -> nx.Graph:
    return memberships(dict(zip(table[work], table[people], strict=True)), nodes)


def _movies(*decades: Path) -> Records:
    films: Nodes = {}
    rows = []
    for path in decades:
        for film in json.loads(path.read_bytes()):
            title, year = film["title"], film["year"]
            label = f"{title} ({year})"
            while label in films:  # a title that is listed twice in one year
                label += "*"
            films[label] = {"year": year}
            rows.append((label, title, year, clean_cast(film["cast"])))
    table = as_columns(["film", "title", "year", "cast"], rows)
    return Records(table, films, partial(_credits, "film", "cast"))


def _dblp(*venues: Path) -> Records:
    found = sorted(
        (int(year), path.stem.upper(), title, [name for name in authors.split(",") if name])
        for path in venues
        for year, authors, title, *_ in csv.reader(read_lines(path), delimiter=";")
    )
    rows = [(f"paper {number}", *row) for number, row in enumerate(found)]
    papers: Nodes = {
        paper: {"year": year, "venue": venue, "title": title}
        for paper, year, venue, title, _ in rows
    }
    table = as_columns(["paper", "year", "venue", "title", "authors"], rows)
    return Records(table, papers, partial(_credits, "paper", "authors"))


class Download(NamedTuple):
    read: Callable[..., Records]
    patterns: list[str]  # match the files in sources.tsv, in the order that `read` takes them


_signed_arcs = partial(_edge_list, (*PAIR, "sign"), directed)

DOWNLOADS = {
    "copenhagen-calls": Download(
        partial(_edge_list, ("time", *PAIR, "duration"), _calls), ["copenhagen/calls.csv"]
    ),
    "copenhagen-sms": Download(
        partial(_edge_list, ("time", *PAIR), contacts), ["copenhagen/sms.csv"]
    ),
    "email-eu-core": Download(
        _email_departments, ["email-eu-core/*-core.txt", "email-eu-core/*-labels.txt"]
    ),
    "email-eu-core-temporal": Download(
        partial(_edge_list, (*PAIR, "time"), contacts), ["email-eu-core/*-temporal.txt.gz"]
    ),
    "epinions": Download(_signed_arcs, ["epinions/*"]),
    "slashdot": Download(_signed_arcs, ["slashdot/*"]),
    "wikipedia-elections": Download(
        partial(_edge_list, (*PAIR, "sign"), undirected), ["wikipedia-elections/*"]
    ),
    "bitcoin": Download(_bitcoin, ["bitcoin/*"]),
    "tribes": Download(_tribes, ["tribes/*"]),
    "ego-facebook": Download(partial(_edge_list, PAIR, undirected), ["ego-facebook/*"]),
    "twitter-follows": Download(
        partial(_politicians, PAIR),
        ["twitter-politicians/dict.csv", "twitter-politicians/friend_list.csv"],
    ),
    "twitter-retweets": Download(
        partial(_politicians, (*PAIR, "weight")),
        ["twitter-politicians/dict.csv", "twitter-politicians/retweet_list.csv"],
    ),
    "twitter-retweets-2010": Download(
        _retweets_2010, ["twitter-retweets-2010/*.edges.gz", "twitter-retweets-2010/*.nodes.gz"]
    ),
    "amazon": Download(_amazon, ["amazon/user_item.dat", "amazon/item_category.dat"]),
    "movies": Download(_movies, ["movies/*"]),
    "dblp-se": Download(_dblp, ["dblp-se/*"]),
}
