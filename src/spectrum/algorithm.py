"""The spectrum on finitely many points, as the book prints it. `algorithm.rs` has it in Rust."""

import numpy as np


# ANCHOR: eigenpairs
def eigenpairs(K: np.ndarray, p: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # 1. The Gram matrix, weighted on both sides.
    root_p = np.sqrt(p)
    M = K * np.outer(root_p, root_p)
    # 2. Its eigenvalues, largest first, as far as they stand clear of rounding.
    values, vectors = np.linalg.eigh(M)
    values, vectors = values[::-1], vectors[:, ::-1]
    rank = int(np.sum(values > 8 * len(p) * np.finfo(float).eps * values[0]))
    sigma = values[:rank]
    # 3. The coefficients of each eigenfunction.
    A = np.zeros((len(p), rank))
    for j in range(rank):
        v = vectors[:, j]
        sign = np.sign(v[np.abs(v).argmax()])
        A[:, j] = sign * root_p * v / sigma[j]
    return sigma, A


def eigenfunctions(K_new: np.ndarray, A: np.ndarray) -> np.ndarray:
    # 4. Each eigenfunction is an expansion on the points.
    return K_new @ A


# ANCHOR_END: eigenpairs
