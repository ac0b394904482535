"""Write scikit-learn's answers for ridge regression and Nyström features.

Run from anywhere, after `pip install -r tests/reference/requirements.txt`.
"""

import json
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.gaussian_process.kernels import RBF, ExpSineSquared, Matern
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.preprocessing import KernelCenterer

REFERENCE = Path(__file__).resolve().parent
DATA = REFERENCE.parents[1] / "examples" / "data"
GAMMA, LAMBDA = 0.5, 0.1

Array: TypeAlias = NDArray[np.float64]


def with_intercept(gram: Array, cross: Array, y: Array, alpha: float) -> Array:
    """Predict with a free intercept, which is to centre both features and targets."""
    centre = KernelCenterer().fit(gram)
    ridge = KernelRidge(alpha=alpha, kernel="precomputed")
    ridge.fit(centre.transform(gram), y - y.mean())
    return np.asarray(ridge.predict(centre.transform(cross)) + y.mean())


def penguins() -> dict[str, Array]:
    """Predict body mass in kg from three lengths in cm, for every tenth penguin."""
    lengths = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]
    table = pd.read_csv(DATA / "penguins.csv").dropna(subset=lengths)
    x, y = table[lengths].to_numpy() / 10, table["body_mass_g"].to_numpy() / 1000
    held_out = np.arange(len(y)) % 10 == 0
    test, x, y = x[held_out], x[~held_out], y[~held_out]
    gram, cross = rbf_kernel(x, gamma=GAMMA), rbf_kernel(test, x, gamma=GAMMA)
    exact = KernelRidge(alpha=LAMBDA, kernel="rbf", gamma=GAMMA)
    landmarks = x[::15]
    nystroem = Nystroem(gamma=GAMMA, n_components=len(landmarks), random_state=0)
    z, z_test = nystroem.fit(landmarks).transform(x), nystroem.transform(test)
    plain = Ridge(alpha=LAMBDA, fit_intercept=False)
    return {
        "exact": exact.fit(x, y).predict(test),
        "exact_intercept": with_intercept(gram, cross, y, LAMBDA),
        "leave_one_out": y - cross_val_predict(exact, x, y, cv=LeaveOneOut()),
        "nystrom_gram": (z_test @ z_test[:5].T).ravel(order="F"),
        "nystrom": plain.fit(z, y).predict(z_test),
        "nystrom_intercept": Ridge(alpha=LAMBDA).fit(z, y).predict(z_test),
    }


def co2() -> dict[str, Array]:
    """Forecast from 1992 on, with the kernel of the book's experiment."""
    table = pd.read_csv(DATA / "co2.csv")
    x, y = table[["year"]].to_numpy(), table["co2"].to_numpy()
    past = x[:, 0] < 1992
    season = 4 * RBF(100) * ExpSineSquared(length_scale=np.sqrt(2), periodicity=1)
    kernel = 2500 * RBF(50) + season + 0.25 * Matern(1, nu=0.5)
    gram, cross = kernel(x[past]), kernel(x[~past], x[past])
    return {"co2": with_intercept(gram, cross, y[past], LAMBDA)}


if __name__ == "__main__":
    lines = [
        f'"{name}": {json.dumps(values.tolist())}'
        for name, values in (penguins() | co2()).items()
    ]
    (REFERENCE / "ridge.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
