"""Kernel PCA and clustering, as the book prints them. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: kernel_pca
def kernel_pca(K: np.ndarray, K_new: np.ndarray, r: int) -> np.ndarray:
    # 1. The leading eigenpairs of the centred Gram matrix. `eigh` lists them last.
    n = len(K)
    H = np.eye(n) - 1 / n
    values, vectors = np.linalg.eigh(H @ K @ H)
    sigma, V = values[::-1][:r], vectors[:, ::-1][:, :r]
    # 2. Centre each new point's row with the means of the sample.
    means = K.mean(axis=1)  # K𝟏/n
    K_new_c = (K_new - means) @ H
    # 3. One row of coordinates for each new point.
    return K_new_c @ V / np.sqrt(sigma)


# ANCHOR_END: kernel_pca


# ANCHOR: kernel_kmeans
def kernel_kmeans(
    K: np.ndarray, w: np.ndarray, start: np.ndarray
) -> tuple[np.ndarray, list[float]]:
    # 1. The first split.
    labels = np.array(start)
    n, c = len(labels), 1 + labels.max()
    inertias: list[float] = []
    while True:
        # 2. The squared distance of each point from each mean, and the inertia.
        distances = np.zeros((n, c))
        for cluster in range(c):
            a = np.where(labels == cluster, w, 0.0)
            a /= a.sum()
            Ka = K @ a
            distances[:, cluster] = K.diagonal() - 2 * Ka + a @ Ka
        inertia = sum(w[i] * distances[i, labels[i]] for i in range(n))
        if inertias and inertia >= inertias[-1]:
            return labels, inertias
        inertias.append(inertia)
        # 3. Move each point to the nearest mean, unless it is the last of its cluster.
        for i in range(n):
            nearest, least = distances[i].argmin(), distances[i].min()
            members = np.count_nonzero(labels == labels[i])
            if least < distances[i, labels[i]] and members > 1:
                labels[i] = nearest


# ANCHOR_END: kernel_kmeans


# ANCHOR: spectral_clustering
def spectral_clustering(K: np.ndarray, c: int) -> tuple[np.ndarray, float]:
    # 1. The affinities between different points, and the roots of the degrees.
    n = len(K)
    W = K - np.diag(K.diagonal())
    root_d = np.sqrt(W.sum(axis=1))
    # 2. The leading eigenpairs, which come last. The Laplacian's eigenvalues are 1 minus these.
    values, vectors = np.linalg.eigh(W / np.outer(root_d, root_d))
    bound = c - values[-c:].sum()
    # 3. One row of coordinates for each point.
    X = vectors[:, -c:] / root_d[:, None]
    # 4. Seeds that lie far apart give the start for plain k-means.
    start = np.zeros(n, dtype=int)
    to_seed = np.full(n, np.inf)
    for cluster in range(c):
        seed = to_seed.argmax()
        distances = np.linalg.norm(X - X[seed], axis=1)
        start[distances < to_seed] = cluster
        to_seed = np.minimum(to_seed, distances)
    labels, _ = kernel_kmeans(X @ X.T, np.ones(n), start)
    return labels, bound


# ANCHOR_END: spectral_clustering
