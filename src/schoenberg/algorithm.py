"""Classical scaling, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: classical_scaling
def _eigenpairs(D: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # 1. The eigenpairs of −½HDH, largest first. What is within rounding of 0 becomes 0.
    n = len(D)
    H = np.eye(n) - 1 / n
    sigma, V = np.linalg.eigh(-0.5 * H @ D @ H)
    rounding = 8 * np.finfo(float).eps * n**2 * abs(D).max()
    sigma[abs(sigma) <= rounding] = 0
    return sigma[::-1], V[:, ::-1]


def counterexamples(D: np.ndarray) -> np.ndarray:
    sigma, V = _eigenpairs(D)
    # 2. Each eigenvector with a negative eigenvalue fails the test.
    return V[:, sigma < 0]


def classical_scaling(D: np.ndarray) -> np.ndarray:
    sigma, V = _eigenpairs(D)
    if sigma.min() < 0:
        raise ValueError("no points have these squared distances")
    # 3. Row i holds the coordinates of point i.
    r = np.count_nonzero(sigma > 0)
    return np.sqrt(sigma[:r]) * V[:, :r]


# ANCHOR_END: classical_scaling
