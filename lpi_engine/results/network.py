"""Ranked pairs as a graph with a layout. Nothing here draws, so the window and the files share it."""

import networkx as nx
import numpy as np
import pandas as pd

from lpi_engine.data.molecules import NOUNS

SHAPES = {"lncrna": "diamond", "protein": "ellipse"}
ROOM = np.array([1.0, 0.5])
"""The width and height that the layout keeps clear for a node and its label."""


def pair_graph(pairs: pd.DataFrame, simulated: bool) -> nx.Graph:
    """From a table of candidates.

    A node is named by its ID, and has `kind`, `molecule` (the ID), `label`, `shape`, `x` and `y`.
    An edge has `rank`, `score`, `specificity`, `known` and `line`. The graph has `simulated`.
    """
    graph = nx.Graph(simulated=simulated)
    ambiguous = set(pairs.lncrna) & set(pairs.protein)
    for pair in pairs.to_dict("records"):
        ends = []
        for kind, noun in NOUNS.items():
            molecule = pair[kind]
            ends.append(f"{molecule} ({noun})" if molecule in ambiguous else molecule)
            label = pair[f"{kind}_name"] or molecule
            graph.add_node(ends[-1], kind=kind, molecule=molecule, label=label, shape=SHAPES[kind])
        facts = {name: pair[name] for name in ("rank", "score", "specificity", "known")}
        graph.add_edge(*ends, **facts, line="solid" if pair["known"] else "dashed")
    for node, (x, y) in _layout(graph).items():
        graph.nodes[node].update(x=float(x), y=float(y))
    return graph


def _layout(graph: nx.Graph) -> dict[str, np.ndarray]:
    """Each connected part is laid out alone, and the parts are then shelved, largest first."""
    order = {node: place for place, node in enumerate(graph)}
    parts = [sorted(part, key=order.__getitem__) for part in nx.connected_components(graph)]
    parts.sort(key=len, reverse=True)
    drawings = [_spread(nx.to_numpy_array(graph, part, weight=None)) for part in parts]
    sizes = [points.max(axis=0) + 1.2 * ROOM for points in drawings]
    widest = 1.3 * sum(size.prod() for size in sizes) ** 0.5

    positions: dict[str, np.ndarray] = {}
    left = floor = shelf_height = 0.0
    for part, points, (width, height) in zip(parts, drawings, sizes, strict=True):
        if left and left + width > widest:
            left, floor, shelf_height = 0, floor + shelf_height, 0
        positions.update(zip(part, (points + np.array([left, floor])) * [1, -1], strict=True))
        left, shelf_height = left + width, max(shelf_height, height)
    return positions


def _spread(adjacency: np.ndarray) -> np.ndarray:
    """A spring layout, with nodes then pushed out of each other's room and off each other's edges."""
    springs = nx.spring_layout(nx.from_numpy_array(adjacency), iterations=150, seed=0)
    points = np.array(list(springs.values())) * 0.7 * len(adjacency) ** 0.5
    edges = np.nonzero(np.triu(adjacency))
    for step in range(min(400, 40_000 // len(points))):
        # Not every node can clear every edge of a large hub, so the last steps see to the labels alone.
        points += _off_nodes(points) + (
            _off_edges(points, *edges) if step < 300 and len(points) <= 100 else 0
        )
    return points - points.min(axis=0)


def _off_nodes(points: np.ndarray) -> np.ndarray:
    offsets = points[:, None] - points
    distances = np.abs(offsets / ROOM).max(axis=2, keepdims=True)
    return (offsets * np.maximum(1.02 - distances, 0) / (distances + 1e-9) / 2).sum(axis=1)


def _off_edges(points: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """An edge that ran through a third node would seem to join it."""
    along, offsets = points[ends] - points[starts], points[:, None] - points[starts]
    shares = ((offsets * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-9))[..., None]
    across = offsets - shares * along
    distances = np.linalg.norm(across, axis=2, keepdims=True)
    pushes = across * np.maximum(0.2 - distances, 0) / (distances + 1e-9) * (np.abs(shares - 0.5) < 0.49) / 3
    moves = pushes.sum(axis=1)
    np.subtract.at(moves, ends, (pushes * shares).sum(axis=0))
    np.subtract.at(moves, starts, (pushes * (1 - shares)).sum(axis=0))
    return moves
