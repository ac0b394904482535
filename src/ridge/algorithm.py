"""Ridge regression and its tuning, as the book prints them. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: kernel_ridge
def kernel_ridge(K: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    # 1. Add λ to the diagonal.
    system = K + lam * np.eye(len(y))
    # 2. Solve for α.
    return np.linalg.solve(system, y)


def predict(K_new: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    # 3. One sum for each new point.
    return K_new @ alpha


# ANCHOR_END: kernel_ridge


# ANCHOR: grid_search
def leave_one_out_errors(
    K: np.ndarray, y: np.ndarray, lambdas: list[float], has_bias: bool
) -> list[np.ndarray]:
    # 1. One decomposition serves every λ.
    sigma, V = np.linalg.eigh(K)
    errors = []
    for lam in lambdas:
        # 2. G is V diag(1 / (σ + λ)) Vᵀ. We need only Gy and the diagonal.
        inverses = 1 / (sigma + lam)
        alpha = V @ (inverses * (V.T @ y))
        diagonal = V**2 @ inverses
        # 3. An intercept b changes both, by way of G times a vector of ones.
        if has_bias:
            ones = np.ones(len(y))
            G1 = V @ (inverses * (V.T @ ones))
            b = alpha.sum() / G1.sum()
            alpha -= b * G1
            diagonal -= G1**2 / G1.sum()
        # 4. The error at each point when it is left out.
        errors.append(alpha / diagonal)
    return errors


def grid_search(
    grams: list[np.ndarray], y: np.ndarray, lambdas: list[float], has_bias: bool
) -> tuple[int, float, float]:
    best_index, best_lambda, least = 0, 0.0, np.inf
    for index, K in enumerate(grams):
        errors = leave_one_out_errors(K, y, lambdas, has_bias)
        for j in range(len(lambdas)):
            # 5. Keep the pair with the least mean square.
            score = (errors[j] ** 2).mean()
            if score < least:
                best_index, best_lambda, least = index, lambdas[j], score
    return best_index, best_lambda, least


# ANCHOR_END: grid_search
