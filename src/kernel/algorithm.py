"""A Gram matrix and its test, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: gaussian_matrix
def gaussian_matrix(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    # 1. The squared distance from each row of X to each row of Z.
    squared_distances = np.array([((x - Z) ** 2).sum(axis=1) for x in X])
    # 2. The exponential, entry by entry.
    return np.exp(-gamma * squared_distances)


# ANCHOR_END: gaussian_matrix


# ANCHOR: refute
def refute(K: np.ndarray) -> tuple[np.ndarray, float] | None:
    # 1. The eigenvalues and eigenvectors, and the place of the smallest.
    sigma, V = np.linalg.eigh(K)
    j = sigma.argmin()
    # 2. Rounding alone can push a zero eigenvalue this far below zero.
    rounding = 8 * len(K) * np.finfo(float).eps * np.abs(sigma).max()
    if sigma[j] >= -rounding:
        return None
    # 3. The counterexample, with the sign that keeps its first entry from being negative.
    sign = -1.0 if V[0, j] < 0 else 1.0
    c = sign * V[:, j]
    return c, sigma[j]


# ANCHOR_END: refute
