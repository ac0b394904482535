"""A power of the operator, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: power
def power(K: np.ndarray, samples: np.ndarray, lam: float, s: float) -> tuple[float, np.ndarray]:
    # 1. The eigenvalues of K, and its eigenvectors in the columns of V.
    sigma, V = np.linalg.eigh(K)
    # 2. The divided differences, with (1 + t)^s - 1 computed so that it keeps its digits.
    t = np.maximum(sigma / lam, np.finfo(float).eps)
    c = lam ** (s - 1) * np.expm1(s * np.log1p(t)) / t
    # 3. The multiple of f, and the coefficients of the correction on the span.
    alpha = V @ (c * (V.T @ samples))
    return lam**s, alpha


# ANCHOR_END: power
