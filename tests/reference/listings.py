"""Runs every NumPy listing on the cases that its Rust twin recorded. `.ci/numpy` records them."""

import inspect
import json
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
FEWEST_CASES = 20


def as_array(value: dict[str, Any]) -> Any:
    if "shape" not in value:
        return value
    return np.array(value["entries"], dtype=float).reshape(value["shape"])


def assert_same(found: Any, expected: Any, tolerance: float) -> None:
    if isinstance(expected, list):
        assert len(found) == len(expected), f"{len(found)} items, where Rust has {len(expected)}"
        for found_item, expected_item in zip(found, expected):
            assert_same(found_item, expected_item, tolerance)
    elif isinstance(expected, (np.ndarray, float)):
        assert np.shape(found) == np.shape(expected), f"the shape is {np.shape(found)}"
        np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance, equal_nan=False)
    else:
        assert found == expected, f"{found}, where Rust has {expected}"


def repeat(function: Callable[..., Any], line: str) -> None:
    case = json.loads(line, object_hook=as_array)
    found, expected = function(*case["arguments"]), case["result"]
    if case["may_rotate"]:
        assert found.shape == expected.shape, f"the shape is {found.shape}"
        found, expected = found @ found.T, expected @ expected.T
    assert_same(found, expected, case["tolerance"])


def check(function: Callable[..., Any], cases: Path) -> bool:
    lines = cases.read_text(encoding="utf-8").splitlines() if cases.exists() else []
    if len(lines) < FEWEST_CASES:
        print(f"FAILED {cases.stem}: only {len(lines)} cases were recorded")
        return False
    for line in lines:
        try:
            repeat(function, line)
        except AssertionError as error:
            print(f"FAILED {cases.stem}: {error}\nThe case: {line}")
            return False
    print(f"ok     {cases.stem}, {len(lines)} cases")
    return True


def main(folder: Path, chapter: str = "*") -> int:
    # A listing may import another chapter's, as `src.smo.algorithm`. That must leave nothing in `src`.
    sys.path.insert(0, str(ROOT))
    sys.dont_write_bytecode = True
    results = []
    for file in sorted(ROOT.glob(f"src/{chapter}/algorithm.py")):
        for name, function in runpy.run_path(str(file), run_name="listing").items():
            is_its_own = inspect.isfunction(function) and function.__module__ == "listing"
            if is_its_own and not name.startswith("_"):
                results.append(check(function, folder / f"{file.parent.name}.{name}.jsonl"))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]))
