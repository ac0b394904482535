"""The nearest mean, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: nearest_mean
def nearest_mean(
    K: np.ndarray, y: np.ndarray, K_new: np.ndarray, k_xx: np.ndarray
) -> tuple[np.ndarray, list[np.ndarray]]:
    distances = []
    for label in [1.0, -1.0]:
        members = np.flatnonzero(y == label)
        # 1. The average of k over all pairs in the class.
        within = K[members][:, members].mean()
        # 2. For each new point, the average of k between it and the class.
        between = K_new[:, members].mean(axis=1)
        # 3. The squared distances to the mean of the class. The smaller one gives the label.
        distances.append(k_xx - 2 * between + within)
    difference = distances[1] - distances[0]
    labels = np.where(difference > 0, 1.0, -1.0)
    return labels, distances


# ANCHOR_END: nearest_mean
