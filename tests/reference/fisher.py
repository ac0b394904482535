"""Write scikit-learn's linear discriminant analysis of Adelie and Chinstrap penguins.

Run from anywhere, after `pip install -r tests/reference/requirements.txt`.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

REFERENCE = Path(__file__).resolve().parent
PENGUINS = REFERENCE.parents[1] / "examples" / "data" / "penguins.csv"
COLUMNS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


def main() -> None:
    """Fit to the standardised measurements, with Adelie as the positive class."""
    table = pd.read_csv(PENGUINS).dropna(subset=COLUMNS)
    table = table[table["species"] != "Gentoo"]
    raw = table[COLUMNS].to_numpy()
    points = ((raw - raw.mean(axis=0)) / raw.std(axis=0)).round(6)
    labels = np.where(table["species"] == "Adelie", 1.0, -1.0)
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(points, labels)
    # Fisher's threshold ignores the sizes of the classes, so their log odds come out.
    log_odds = np.log(model.priors_[1] / model.priors_[0])
    result = {
        "points": points.tolist(),
        "labels": labels.tolist(),
        "decision": (model.decision_function(points) - log_odds).tolist(),
    }
    (REFERENCE / "fisher.json").write_text(json.dumps(result) + "\n")


if __name__ == "__main__":
    main()
