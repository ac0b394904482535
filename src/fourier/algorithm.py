"""Ridge regression on random features, as the book prints it. `algorithm.rs` has the Rust."""

import numpy as np


# ANCHOR: random_feature_ridge
def fourier_features(X: np.ndarray, omega: np.ndarray) -> np.ndarray:
    # 1. Each frequency gives each point a cosine and a sine.
    m = omega.shape[1]
    phases = X @ omega
    Z = np.hstack([np.cos(phases), np.sin(phases)])
    return Z / np.sqrt(m)


def random_feature_ridge(
    X: np.ndarray, y: np.ndarray, omega: np.ndarray, lam: float, block: int
) -> np.ndarray:
    n, m = len(X), omega.shape[1]
    # 2. The totals of ZᵀZ and Zᵀy, a block of points at a time.
    ZtZ = np.zeros((2 * m, 2 * m))
    Zty = np.zeros(2 * m)
    for start in range(0, n, block):
        rows = slice(start, start + block)
        Z = fourier_features(X[rows], omega)
        ZtZ += Z.T @ Z
        Zty += Z.T @ y[rows]
    # 3. Solve for the weights.
    system = ZtZ + lam * np.eye(2 * m)
    return np.linalg.solve(system, Zty)


def predict(X_new: np.ndarray, omega: np.ndarray, w: np.ndarray) -> np.ndarray:
    # 4. The same frequencies, at new points.
    return fourier_features(X_new, omega) @ w


# ANCHOR_END: random_feature_ridge
