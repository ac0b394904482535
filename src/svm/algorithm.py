"""The SVM by projected gradient, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: projected_gradient
def projected_gradient(
    K: np.ndarray, y: np.ndarray, lam: float, eta: float, max_gap: float, max_steps: int
) -> tuple[np.ndarray, list[tuple[float, float]]]:
    n = len(y)
    alpha = np.zeros(n)
    history = []
    while True:
        # 1. The coefficients and the margins.
        theta = alpha * y / (2 * lam)
        f = K @ theta
        M = y * f
        # 2. The two objectives. Their gap says when to stop.
        penalty = lam * (theta @ f)
        P = np.maximum(1 - M, 0).mean() + penalty
        D = alpha.sum() - penalty
        history.append((P, D))
        if P - D <= max_gap or len(history) > max_steps:
            return theta, history
        # 3. A step uphill on D, and back into the box.
        alpha = np.clip(alpha + eta * (1 - M), 0, 1 / n)


def classify(K_new: np.ndarray, theta: np.ndarray) -> np.ndarray:
    f = K_new @ theta
    return np.where(f > 0, 1.0, -1.0)


# ANCHOR_END: projected_gradient
