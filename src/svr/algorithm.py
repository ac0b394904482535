"""Support vector regression, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np

from src.smo.algorithm import smo


# ANCHOR: support_vector_regression
def support_vector_regression(
    K: np.ndarray, y: np.ndarray, C: float, epsilon: float, tolerance: float, max_steps: int
) -> tuple[np.ndarray, float, float]:
    n = len(y)
    cap = C / n
    # 1. The dual in the 2n variables a = (α*, −α).
    K_twice = np.block([[K, K], [K, K]])
    t = np.concatenate([y - epsilon, y + epsilon])
    lower = np.repeat([0.0, -cap], n)
    upper = np.repeat([cap, 0.0], n)
    # 2. The next chapter's solver finds a, and the middle of the interval of biases.
    a, b, violations = smo(K_twice, t, lower, upper, tolerance, max_steps)
    # 3. The coefficients.
    alpha_star, alpha = a[:n], -a[n:]
    theta = alpha_star - alpha
    return theta, b, violations[-1]


def predict(K_new: np.ndarray, theta: np.ndarray, b: float) -> np.ndarray:
    return K_new @ theta + b


# ANCHOR_END: support_vector_regression
