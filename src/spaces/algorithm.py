"""Ridge with an unpenalised basis, as the book prints it. `algorithm.rs` has the same in Rust."""

import numpy as np


# ANCHOR: basis_ridge
def basis_ridge(
    K: np.ndarray, T: np.ndarray, y: np.ndarray, lam: float
) -> tuple[np.ndarray, np.ndarray]:
    n = len(y)
    # 1. Ridge regression on the targets, and on each basis function.
    system = K + lam * np.eye(n)
    Gy = np.linalg.solve(system, y)
    GT = np.linalg.solve(system, T)
    # 2. The coefficients of the basis.
    TGT = T.T @ GT
    b = np.linalg.solve(TGT, T.T @ Gy)
    # 3. The coefficients of the kernel, for what the basis leaves.
    alpha = Gy - GT @ b
    return alpha, b


def predict(
    K_new: np.ndarray, T_new: np.ndarray, alpha: np.ndarray, b: np.ndarray
) -> np.ndarray:
    # 4. The penalised part plus the free one.
    return K_new @ alpha + T_new @ b


# ANCHOR_END: basis_ridge
