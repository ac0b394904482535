"""Write scikit-learn's scores of random predictions, with ties and with weights.

Run from anywhere, after `pip install -r tests/reference/requirements.txt`.
"""

import json
import warnings
from pathlib import Path

import numpy as np
from sklearn import metrics
from sklearn.model_selection import TimeSeriesSplit

RANDOM = np.random.default_rng(0)


def classes(weights: np.ndarray) -> dict[str, object]:
    """Label 0 is never predicted, and label 4 is never true."""
    truth = RANDOM.choice(4, len(weights), p=[0.1, 0.2, 0.2, 0.5])
    guess = RANDOM.integers(1, 5, len(weights))
    predicted = np.where((RANDOM.random(len(weights)) < 0.5) & (truth > 0), truth, guess)
    pair, options = (truth, predicted), {"sample_weight": weights}
    precision, recall, _, _ = metrics.precision_recall_fscore_support(
        *pair, **options, zero_division=np.nan
    )
    return {
        "truth": truth.tolist(),
        "predicted": predicted.tolist(),
        "counts": metrics.confusion_matrix(*pair, **options).ravel().tolist(),
        "accuracy": metrics.accuracy_score(*pair, **options),
        "balanced_accuracy": metrics.balanced_accuracy_score(*pair, **options),
        "precision": [None if np.isnan(share) else share for share in precision],
        "recall": [None if np.isnan(share) else share for share in recall],
    }


def ranking(weights: np.ndarray) -> dict[str, object]:
    """Decision values are whole numbers, so most of them tie. Some are -0."""
    truth = RANDOM.integers(0, 2, len(weights))
    decisions = np.round(truth + RANDOM.normal(size=len(weights)))
    false, true, _ = metrics.roc_curve(
        truth, decisions, sample_weight=weights, drop_intermediate=False
    )
    return {
        "truth": truth.tolist(),
        "decisions": decisions.tolist(),
        "curve": np.column_stack([false, true]).ravel().tolist(),
        "auc": metrics.roc_auc_score(truth, decisions, sample_weight=weights),
    }


def numbers(weights: np.ndarray) -> dict[str, object]:
    """Targets that lie far from zero."""
    truth = np.round(1000 + RANDOM.normal(size=len(weights)), 2)
    predicted = np.round(truth + RANDOM.normal(size=len(weights)) / 2, 2)
    pair, options = (truth, predicted), {"sample_weight": weights}
    return {
        "truth": truth.tolist(),
        "predicted": predicted.tolist(),
        "rmse": metrics.root_mean_squared_error(*pair, **options),
        "mae": metrics.mean_absolute_error(*pair, **options),
        "r2": metrics.r2_score(*pair, **options),
    }


def main() -> None:
    """One case with equal weights, and two in which some are zero."""
    warnings.filterwarnings("ignore", "y_pred contains classes not in y_true")
    weights = [np.ones(60), RANDOM.integers(0, 4, 60) / 2, RANDOM.integers(0, 9, 45) / 7]
    cases = [
        {
            "weights": each.tolist(),
            "classes": classes(each),
            "ranking": ranking(each),
            "numbers": numbers(each),
        }
        for each in weights
    ]
    splits = TimeSeriesSplit(4).split(np.zeros(23))
    ordered = [[train.tolist(), test.tolist()] for train, test in splits]
    text = json.dumps({"cases": cases, "ordered_folds": ordered})
    Path(__file__).with_suffix(".json").write_text(text + "\n")


if __name__ == "__main__":
    main()
