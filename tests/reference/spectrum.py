"""Write the spectrum of the Gaussian kernel under a Gaussian measure, computed to 60 digits.

The formulas are the form with physicists' Hermite polynomials, which the crate does not use. Each
pair of kernel and measure is first checked against the integral equation.

Run from anywhere, after `pip install -r tests/reference/requirements.txt`.
"""

import json
from pathlib import Path

import mpmath as mp

mp.mp.dps = 60

# gamma, the standard deviation, x and j.
CASES = [
    *((1.0, 1.0, 0.7, j) for j in (0, 1, 2, 3, 40, 200, 1000)),
    *((0.1, 0.5, -1.3, j) for j in (0, 5, 12)),
    *((5.0, 2.0, 4.5, j) for j in (0, 7, 160)),
    # A kernel so wide that the square root differs from 1 only in its last digits.
    *((1e-14, 1.0, 1.5, j) for j in (0, 1, 4)),
    # A kernel so narrow that the first eigenfunction underflows at x.
    *((125000.0, 1.0, 2.0, j) for j in (900, 1000, 3000)),
]


def eigenpair(
    gamma: float, deviation: float, x: mp.mpf, j: int
) -> tuple[mp.mpf, mp.mpf]:
    """Return eigenvalue j, and the value of its eigenfunction at x."""
    a, b = 1 / (4 * mp.mpf(deviation) ** 2), mp.mpf(gamma)
    c = mp.sqrt(a * a + 2 * a * b)
    total = a + b + c
    envelope = mp.root(c / a, 4) * mp.exp(-(c - a) * x * x)
    hermite = mp.hermite(j, mp.sqrt(2 * c) * x) / mp.sqrt(2**j * mp.factorial(j))
    return mp.sqrt(2 * a / total) * (b / total) ** j, envelope * hermite


def check_integral_equation(gamma: float, deviation: float, j: int) -> None:
    """Stop unless eigenpair j solves the integral equation at x = 1/4."""
    x = mp.mpf(1) / 4

    def integrand(z: mp.mpf) -> mp.mpf:
        _, value = eigenpair(gamma, deviation, z, j)
        return mp.exp(-gamma * (x - z) ** 2) * value * mp.npdf(z, 0, deviation)

    sigma, value = eigenpair(gamma, deviation, x, j)
    integral = mp.quad(integrand, [-mp.inf, 0, x, 0.5, mp.inf])
    assert mp.almosteq(integral, sigma * value, rel_eps=1e-25, abs_eps=0)


def row(gamma: float, deviation: float, x: float, j: int) -> dict[str, float]:
    """Return one case, with eigenfunction j + 1 as well."""
    sigma, value = eigenpair(gamma, deviation, mp.mpf(x), j)
    _, following = eigenpair(gamma, deviation, mp.mpf(x), j + 1)
    answers = {
        "eigenvalue": float(sigma),
        "value": float(value),
        "next": float(following),
    }
    return {"gamma": gamma, "deviation": deviation, "x": x, "j": j, **answers}


if __name__ == "__main__":
    for setting in {case[:2] for case in CASES}:
        check_integral_equation(*setting, j=2)
    rows = ",\n".join(json.dumps(row(*case)) for case in CASES)
    Path(__file__).with_suffix(".json").write_text(f"[\n{rows}\n]\n")
