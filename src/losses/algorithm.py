"""Kernel logistic regression, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: logistic_regression
def logistic_regression(
    K: np.ndarray, y: np.ndarray, lam: float, max_gap: float, max_steps: int
) -> tuple[np.ndarray, list[float]]:
    n = len(y)
    alpha = np.zeros(n)
    gaps = []
    while True:
        # 1. The probability of each label, and the coefficients that match the losses' slopes.
        u = K @ alpha
        p = 1 / (1 + np.exp(-y * u))
        beta = y * (1 - p) / (2 * lam)
        # 2. The gap says when to stop.
        r = beta - alpha
        gap = lam * r @ K @ r
        gaps.append(gap)
        if gap <= max_gap or len(gaps) > max_steps:
            return alpha, gaps
        # 3. Newton's step.
        W = np.diag(p * (1 - p))
        A = W @ K + 2 * lam * np.eye(n)
        h = np.linalg.solve(A, 2 * lam * r)
        # 4. Halve it until P falls by a quarter of what the tangent predicts.
        P = _objective(K, y, lam, alpha)
        G = 2 * lam * r @ K @ h
        s = 1.0
        while _objective(K, y, lam, alpha + s * h) > P - s * G / 4:
            s /= 2
        alpha += s * h


def _objective(K: np.ndarray, y: np.ndarray, lam: float, alpha: np.ndarray) -> float:
    u = K @ alpha
    losses = np.logaddexp(0, -y * u)
    return losses.sum() + lam * alpha @ u


def probability(K_new: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    f = K_new @ alpha
    return 1 / (1 + np.exp(-f))


# ANCHOR_END: logistic_regression
