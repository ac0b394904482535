"""The arithmetic of expansions, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: expansions
def values(K_zx: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    # 1. The value of f at each point z_j.
    return K_zx @ alpha


def inner(K_zx: np.ndarray, alpha: np.ndarray, alpha_prime: np.ndarray) -> float:
    # 2. The values of f at the centres of g, weighted by the coefficients of g.
    return float(alpha_prime @ values(K_zx, alpha))


def norm(K: np.ndarray, alpha: np.ndarray) -> float:
    # 3. The inner product of f with itself, which rounding may leave just below zero.
    squared_norm = inner(K, alpha, alpha)
    return float(np.sqrt(max(squared_norm, 0.0)))


# ANCHOR_END: expansions
