"""The margin bound of a fit, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: bound_of_fit
def bound_of_fit(
    K: np.ndarray, y: np.ndarray, alpha: np.ndarray, b: float, delta: float
) -> tuple[float, float]:
    # 1. The margins, the radius and the trace, with the bias as one more feature.
    f = K @ alpha
    margins = y * (f + b)
    r = np.sqrt(alpha @ f + b * b)
    trace = np.trace(K) + len(y)
    # 2. The bound at each of 60 ratios r/ρ, which share δ.
    rho = r / 2 ** (np.arange(60) / 2 - 10)
    bounds = np.zeros(60)
    for j in range(60):
        bounds[j] = margin_bound(margins, trace, r, rho[j], delta / 60)
    # 3. The least.
    best = bounds.argmin()
    return bounds[best], rho[best]


def margin_bound(margins: np.ndarray, trace: float, r: float, rho: float, delta: float) -> float:
    n = len(margins)
    ramp_loss = np.clip(1 - margins / rho, 0, 1).mean()
    complexity = 2 * r * np.sqrt(trace) / (n * rho)
    confidence = 3 * np.sqrt(np.log(2 / delta) / (2 * n))
    return ramp_loss + complexity + confidence


# ANCHOR_END: bound_of_fit
