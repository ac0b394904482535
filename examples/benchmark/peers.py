"""Times scikit-learn and oneDAL on one workload, read as JSON from standard input."""

import json
import statistics
import sys
import time
from typing import Any

import numpy as np
import sklearn.linear_model
import sklearn.svm
import sklearnex.linear_model
import sklearnex.svm
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel


class NystromRidge:
    """Ridge on Nystroem's features, which predicts without forming them."""

    def __init__(self, features: Nystroem, ridge: Any) -> None:
        self.features, self.ridge = features, ridge

    def fit(self, x: Any, y: Any) -> None:
        self.ridge.fit(self.features.fit_transform(x), y)
        self.coefficients = self.features.normalization_.T @ self.ridge.coef_

    def predict(self, x: Any) -> Any:
        landmarks, gamma = self.features.components_, self.features.gamma
        return rbf_kernel(x, landmarks, gamma=gamma) @ self.coefficients


def estimator(library: Any, model: dict[str, Any], gamma: float) -> Any:
    """The library's version of the model, or None if it has none."""
    solver = {"gamma": gamma, "tol": 1e-3, "cache_size": 2000}
    if model["name"] == "svm":
        return library.svm.SVC(C=model["c"], **solver)
    if model["name"] == "svr":
        return library.svm.SVR(C=model["c"], epsilon=model["epsilon"], **solver)
    if model["name"] == "nystrom":
        return NystromRidge(
            Nystroem(gamma=gamma, n_components=model["landmarks"], random_state=0),
            library.linear_model.Ridge(alpha=model["lambda"], fit_intercept=False),
        )
    if library is sklearn:
        return KernelRidge(alpha=model["lambda"], kernel="rbf", gamma=gamma)
    return None


def measure(library: Any, job: dict[str, Any]) -> dict[str, float] | None:
    """Median seconds to fit and to predict, and the score on the test rows."""
    x, y = (np.array(job["train"][key], dtype=np.float64) for key in "xy")
    test_x, test_y = (np.array(job["test"][key], dtype=np.float64) for key in "xy")
    fits, predictions = [], []
    for _ in range(job["runs"]):
        model = estimator(library, job["model"], job["gamma"])
        if model is None:
            return None
        start = time.perf_counter()
        model.fit(x, y)
        fitted = time.perf_counter()
        predicted = model.predict(test_x)
        predictions.append(time.perf_counter() - fitted)
        fits.append(fitted - start)
        if sum(fits) + sum(predictions) >= job["patience"]:
            break
    if job["model"]["name"] == "svm":
        score = np.mean(predicted == test_y)
    else:
        score = np.sqrt(np.mean((predicted - test_y) ** 2))
    return {
        "fit": statistics.median(fits),
        "predict": statistics.median(predictions),
        "score": float(score),
    }


if __name__ == "__main__":
    workload = json.load(sys.stdin)
    json.dump([measure(each, workload) for each in (sklearn, sklearnex)], sys.stdout)
