"""Write conversions.json: what scikit-learn and LIBSVM make of their own parameters.

Run from anywhere, after `pip install -r tests/reference/requirements.txt`.
"""

import json
import re
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from libsvm.svm import PRINT_STRING_FUN, svm_parameter, svm_problem
from libsvm.svmutil import svm_train
from numpy.typing import NDArray
from sklearn.gaussian_process.kernels import RBF, Matern
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import laplacian_kernel, polynomial_kernel, rbf_kernel
from sklearn.svm import SVC, SVR

REFERENCE = Path(__file__).resolve().parent
Array: TypeAlias = NDArray[np.float64]
Fit = dict[str, Any]

# Starting at a label of -1 checks that the signs do not depend on which comes first.
MOONS = pd.read_csv(REFERENCE / "moons.csv").query("split == 'train'").iloc[2:32]
POINTS = MOONS[["x1", "x2"]].to_numpy()
LABELS = MOONS["label"].to_numpy(float)
TARGETS = np.sin(2 * POINTS[:, 0]) + POINTS[:, 1]


def for_every_point(support: Any, coefficients: Any) -> list[float]:
    theta = np.zeros(len(POINTS))
    theta[support] = np.ravel(coefficients)
    return list(theta)


def scikit_learn(machine: Any, y: Array) -> Fit:
    machine.set_params(tol=1e-10).fit(POINTS, y)
    return {
        "coefficients": for_every_point(machine.support_, machine.dual_coef_),
        "intercept": machine.intercept_[0],
    }


def libsvm(options: str, y: Array, tolerance: float = 1e-10) -> Fit:
    """LIBSVM gives its objective only in what it prints."""
    printed: list[bytes] = []
    parameters = svm_parameter(f"{options} -h 0 -e {tolerance!r}")
    parameters.print_func = PRINT_STRING_FUN(printed.append)
    model = svm_train(svm_problem(y, POINTS), parameters)
    support = np.array(model.get_sv_indices()) - 1
    return {
        "coefficients": for_every_point(support, model.get_sv_coef()),
        "rho": model.rho[0],
        "obj": float(re.findall(rb"obj = ([^,]+)", b"".join(printed))[0]),
    }


def stopped_early(options: str) -> Fit:
    """A rough fit, and by bisection the least tolerance at which LIBSVM accepts it."""
    low, high = 0.0, 0.2
    fit = libsvm(options, LABELS, high)
    for _ in range(40):
        middle = (low + high) / 2
        if libsvm(options, LABELS, middle) == fit:
            high = middle
        else:
            low = middle
    return fit | {"least_tolerance": high}


def first_column(kernel: Any, **parameters: float) -> list[float]:
    return list(kernel(POINTS, POINTS[:1], **parameters).ravel())


if __name__ == "__main__":
    ridge = KernelRidge(alpha=0.3, kernel="rbf", gamma=2).fit(POINTS, TARGETS)
    results = {
        "points": POINTS.tolist(),
        "labels": LABELS.tolist(),
        "targets": TARGETS.tolist(),
        "rbf": first_column(rbf_kernel, gamma=2),
        "RBF": first_column(RBF(length_scale=2)),
        "laplacian": first_column(laplacian_kernel, gamma=2),
        "Matern": first_column(Matern(length_scale=0.5, nu=0.5)),
        "poly": first_column(polynomial_kernel, degree=3, gamma=2, coef0=0.5),
        "KernelRidge": ridge.dual_coef_.tolist(),
        "SVC": scikit_learn(SVC(C=3, gamma=2), LABELS),
        "SVC default": scikit_learn(SVC(C=3), LABELS),
        "SVC weighted": scikit_learn(SVC(C=3, gamma=2, class_weight={-1: 0.1}), LABELS),
        "SVR": scikit_learn(SVR(C=0.5, gamma=2, epsilon=0.2), TARGETS),
        "C-SVC": libsvm("-c 3 -g 2", LABELS),
        "C-SVC default": libsvm("-c 3", LABELS),
        "C-SVC weighted": libsvm("-c 3 -g 2 -w-1 0.1", LABELS),
        "C-SVC polynomial": libsvm("-c 3 -t 1 -d 3 -g 2 -r 0.5", LABELS),
        "C-SVC stopped": stopped_early("-c 3 -g 2"),
        "epsilon-SVR": libsvm("-s 3 -c 0.5 -g 2 -p 0.2", TARGETS),
    }
    lines = [f'"{name}": {json.dumps(value)}' for name, value in results.items()]
    (REFERENCE / "conversions.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
