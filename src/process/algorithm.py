"""A Gaussian process and its tuning, as the book prints them. `algorithm.rs` has them in Rust."""

import numpy as np


# ANCHOR: gaussian_process
def gaussian_process(
    K: np.ndarray, y: np.ndarray, noise: float, K_new: np.ndarray, k_self: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    # 1. Factor A, and solve for α.
    A = K + noise * np.eye(len(y))
    L = np.linalg.cholesky(A)
    alpha = np.linalg.solve(L.T, np.linalg.solve(L, y))
    # 2. The means.
    means = K_new @ alpha
    # 3. The variances, from a column g for each new point. Rounding may leave one just below 0.
    G = np.linalg.solve(L, K_new.T)
    v = k_self - (G**2).sum(axis=0)
    return means, np.maximum(v, 0)


# ANCHOR_END: gaussian_process


# ANCHOR: climb_evidence
def log_evidence(D: np.ndarray, y: np.ndarray, theta: np.ndarray) -> tuple[float, np.ndarray]:
    # 1. Factor A, and compute the log evidence.
    n, (a, length, noise) = len(y), theta
    K = a * np.exp(-D / (2 * length**2))
    A = K + noise * np.eye(n)
    L = np.linalg.cholesky(A)
    alpha = np.linalg.solve(L.T, np.linalg.solve(L, y))
    ln_det = 2 * np.log(L.diagonal()).sum()
    height = -0.5 * (y @ alpha + ln_det + n * np.log(2 * np.pi))
    # 2. ∂A in ln a, ln ℓ and ln s². The trace of M ∂A sums the products of their entries.
    dA = [K, K * D / length**2, noise * np.eye(n)]
    M = np.outer(alpha, alpha) - np.linalg.inv(A)
    gradient = np.array([0.5 * (M * dA_j).sum() for dA_j in dA])
    return height, gradient


def climb_evidence(
    D: np.ndarray, y: np.ndarray, start: np.ndarray, max_steps: int
) -> tuple[np.ndarray, float]:
    height, gradient = log_evidence(D, y, start)
    theta, eta = start, 0.5
    for _ in range(max_steps):
        # 3. Stop, or try a step of length η in the logarithms. Keep the noise clear of rounding.
        if abs(gradient).max() <= 1e-3 or eta < 1e-9:
            break
        trial = theta * np.exp(eta * gradient / np.linalg.norm(gradient))
        trial[2] = max(trial[2], 1e-8 * trial[0])
        trial_height, trial_gradient = log_evidence(D, y, trial)
        # 4. Keep a step that rises, and make the next one longer. Otherwise halve it.
        if trial_height > height:
            theta, height, gradient = trial, trial_height, trial_gradient
            eta = min(1.2 * eta, 1)
        else:
            eta /= 2
    return theta, height


# ANCHOR_END: climb_evidence


# ANCHOR: tune_by_evidence
def tune_by_evidence(D: np.ndarray, y: np.ndarray, max_steps: int) -> tuple[np.ndarray, float]:
    # 1. Length scales from half the least distance to eight times the largest.
    length = np.sqrt(D[D > 0].min()) / 2
    scan = []
    while length < 8 * np.sqrt(D.max()):
        # 2. The best θ with this length scale, and its height.
        scan.append(profile_likelihood(D, y, length))
        length *= 1.2
    # 3. The local maxima of the scan, highest first.
    heights = [height for _, height in scan]
    last = len(scan) - 1
    tops = [i for i in range(last + 1) if i == 0 or heights[i] > heights[i - 1]]
    tops = [i for i in tops if i == last or heights[i] >= heights[i + 1]]
    tops.sort(key=lambda i: -heights[i])
    # 4. Climb from the best three, and keep the highest peak.
    peaks = [climb_evidence(D, y, scan[i][0], max_steps) for i in tops[:3]]
    return max(peaks, key=lambda peak: peak[1])


def profile_likelihood(D: np.ndarray, y: np.ndarray, length: float) -> tuple[np.ndarray, float]:
    # Among the eigenvectors of K, the matrix K + λI is diagonal, and the targets are t.
    K = np.exp(-D / (2 * length**2))
    sigma, V = np.linalg.eigh(K)
    t = V.T @ y
    n = len(y)
    best = (np.zeros(3), -np.inf)
    # Try λ from 10⁻⁸ to 10⁴, each with its best amplitude.
    for lam in np.logspace(-8, 4, 49):
        diagonal = sigma + lam
        a = t @ (t / diagonal) / n
        height = -0.5 * (n + np.log(a * diagonal).sum() + n * np.log(2 * np.pi))
        if height > best[1]:
            best = (np.array([a, length, a * lam]), height)
    return best


# ANCHOR_END: tune_by_evidence
