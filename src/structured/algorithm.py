"""Two kernels on strings and graphs, as the book prints them. `algorithm.rs` has them in Rust."""

from collections import Counter

import numpy as np


# ANCHOR: subsequence_kernel
def subsequence_kernel(x: str, z: str, s: int, r: float) -> float:
    if s > min(len(x), len(z)):
        return 0.0
    # 1. B₀. The tables count letters from 1, so the ith letter of x is x[i - 1].
    B = np.ones((len(x) + 1, len(z) + 1))
    E = np.zeros((len(x) + 1, len(z) + 1))
    # 2. The tables for each length, from those for the length before.
    for _ in range(s):
        B_shorter = B.copy()
        B.fill(0)
        for i in range(1, len(x) + 1):
            for j in range(1, len(z) + 1):
                if x[i - 1] == z[j - 1]:
                    E[i, j] = r * r * B_shorter[i - 1, j - 1]
                before = r * B[i - 1, j] + r * B[i, j - 1] - r * r * B[i - 1, j - 1]
                B[i, j] = E[i, j] + before
    # 3. Every pair ends somewhere.
    return E.sum()


# ANCHOR_END: subsequence_kernel

# ANCHOR: weisfeiler_lehman_kernel
# The label of each vertex, and the list of its neighbours.
Graph = tuple[list[str], list[list[int]]]


def weisfeiler_lehman_kernel(x: Graph, z: Graph, h: int) -> float:
    # 1. The given labels, and their equal pairs.
    x_labels, x_neighbours = x
    z_labels, z_neighbours = z
    k = _equal_pairs(x_labels, z_labels)
    for _ in range(h):
        # 2. New labels, from a dictionary that the graphs share.
        dictionary: dict[tuple, str] = {}
        x_labels = _relabel(x_labels, x_neighbours, dictionary)
        z_labels = _relabel(z_labels, z_neighbours, dictionary)
        # 3. The equal pairs of this round.
        k += _equal_pairs(x_labels, z_labels)
    return k


def _relabel(
    labels: list[str], neighbours: list[list[int]], dictionary: dict[tuple, str]
) -> list[str]:
    new_labels = []
    for i in range(len(labels)):
        around = sorted(labels[j] for j in neighbours[i])
        description = (labels[i], tuple(around))
        unused = str(len(dictionary))
        new_labels.append(dictionary.setdefault(description, unused))
    return new_labels


def _equal_pairs(x_labels: list[str], z_labels: list[str]) -> float:
    counts = Counter(x_labels)
    return sum(counts[label] for label in z_labels)


# ANCHOR_END: weisfeiler_lehman_kernel
