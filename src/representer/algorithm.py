"""The least interpolant, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: interpolate
def interpolate(K: np.ndarray, y: np.ndarray) -> np.ndarray | None:
    n = len(y)
    # 1. The eigenvalues and eigenvectors, and the size below which an eigenvalue counts as zero.
    sigma, V = np.linalg.eigh(K)
    rounding = 8 * n * np.finfo(float).eps * sigma.max()
    # 2. Solve along each eigenvector whose eigenvalue is not zero.
    alpha = np.zeros(n)
    for j in range(n):
        if sigma[j] > rounding:
            alpha += (V[:, j] @ y) / sigma[j] * V[:, j]
    # 3. Any part of y along the other eigenvectors is still missing.
    largest_miss = np.abs(K @ alpha - y).max()
    if largest_miss > np.sqrt(np.finfo(float).eps) * np.abs(y).max():
        return None
    return alpha


# ANCHOR_END: interpolate
