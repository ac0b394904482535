"""The kernel Fisher discriminant, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: fisher_discriminant
def fisher_discriminant(
    K: np.ndarray, y: np.ndarray, lam: float
) -> tuple[np.ndarray, float, float]:
    n = len(y)
    # 1. The weights that compare the two means, and the matrix that centres each class.
    same_class = np.where(y[:, None] == y[None, :], 1.0, 0.0)
    nu = y / same_class.sum(axis=1)
    H = np.eye(n) - np.diag(np.abs(nu)) @ same_class
    # 2. The correction for the scatter.
    system = H @ K @ H + lam * np.eye(n)
    c = np.linalg.solve(system, H @ K @ nu)
    theta = nu - H @ c
    # 3. The scale, and a boundary halfway between the two means.
    rho = nu @ K @ theta / lam
    alpha = theta / (lam * np.sqrt(rho))
    b = -np.abs(nu) @ K @ alpha / 2
    return alpha, b, rho


def classify(K_new: np.ndarray, alpha: np.ndarray, b: float) -> np.ndarray:
    # 4. The class whose mean is nearer.
    f = K_new @ alpha
    return np.where(f + b > 0, 1.0, -1.0)


# ANCHOR_END: fisher_discriminant
