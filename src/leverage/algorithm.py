"""Random pivots and conjugate gradients, as the book prints them. `algorithm.rs` has the Rust."""

import numpy as np


# ANCHOR: randomly_pivoted_cholesky
def randomly_pivoted_cholesky(
    K: np.ndarray, uniforms: list[float]
) -> tuple[list[int], np.ndarray]:
    # 1. R is K − ZZᵀ, and only its diagonal is stored.
    landmarks = []
    Z = np.zeros((len(K), 0))
    diagonal = np.diag(K)
    rounding = 1e-12 * K.max()
    for u in uniforms:
        # 2. Draw the first point at which the running sum exceeds u times the trace.
        sums = np.cumsum(diagonal)
        trace = sums[-1]
        if trace == 0:
            break
        i = int(np.count_nonzero(sums / trace <= u))
        landmarks.append(i)
        # 3. A new column g of Z takes ggᵀ off R. Mere rounding error counts as zero.
        r = K[:, i] - Z @ Z[i]
        g = r / np.sqrt(diagonal[i])
        Z = np.column_stack([Z, g])
        diagonal = diagonal - g**2
        diagonal = np.where(diagonal > rounding, diagonal, 0.0)
    return landmarks, Z


# ANCHOR_END: randomly_pivoted_cholesky


# ANCHOR: conjugate_gradients
def conjugate_gradients(
    A: np.ndarray, P_inverse: np.ndarray, y: np.ndarray, tolerance: float, max_steps: int
) -> tuple[np.ndarray, list[float]]:
    # 1. Start from zero. Throughout, z is P⁻¹r.
    alpha = np.zeros(len(y))
    r = y
    z = P_inverse @ r
    p = z
    history = [float(np.linalg.norm(r))]
    while np.linalg.norm(r) > tolerance * np.linalg.norm(y) and len(history) <= max_steps:
        # 2. Go to the lowest point along p.
        Ap = A @ p
        old = r @ z
        t = old / (p @ Ap)
        alpha = alpha + t * p
        r = r - t * Ap
        history.append(float(np.linalg.norm(r)))
        # 3. The next direction, which is conjugate to all the earlier ones.
        z = P_inverse @ r
        beta = (r @ z) / old
        p = z + beta * p
    return alpha, history


# ANCHOR_END: conjugate_gradients
