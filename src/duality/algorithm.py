"""Both bounds on an optimum, as the book prints them. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: best_bounds
def best_bounds(P: np.ndarray, G: np.ndarray, prices: np.ndarray) -> tuple[int, np.ndarray, float]:
    # 1. The best feasible point.
    is_feasible = G.max(axis=1) <= 0
    P_feasible = np.where(is_feasible, P, np.inf)
    w = int(P_feasible.argmin())
    # 2. For each α, the Lagrangian at every point, feasible or not. Its least value is D(α).
    D = np.zeros(len(prices))
    for trial, alpha in enumerate(prices):
        lagrangian = P + G @ alpha
        D[trial] = lagrangian.min()
    # 3. The greatest of these lower bounds.
    best = D.argmax()
    return w, prices[best], D[best]


# ANCHOR_END: best_bounds
