//! The printed algorithm is the specification: the programme's certificate and the NumPy listing are
//! held to it.

use crate::support::refusal::refused;
use crate::support::*;
use mercer::duality::{Programme, Variable, best_bounds};
use mercer::kernel::Linear;

/// All the numbers are quarters, so nothing is rounded, and ties are exact.
#[test]
fn the_search_finds_the_best_point_and_the_best_price() {
    for_all(|| {
        let (points, constraints) = (count(1..=8), count(1..=3));
        let quarters = |rows| matrix(rows, constraints).map(|x| (4.0 * x).round() / 4.0);
        let p = given("P", vector(points).map(f64::round));
        let (mut g, prices) = (quarters(points), given("the prices", quarters(count(1..=5)).abs()));
        g.row_mut(draw(0..points)).apply(|g| *g = -g.abs());
        note("G", &g);
        let found = best_bounds(&p, &g, &prices)?;
        record("duality.best_bounds", &[&p, &g, &prices], &found, 0.0);

        let (w, alpha, dual) = found;
        let is_feasible = |w: usize| g.row(w).iter().all(|&g| g <= 0.0);
        assert!(is_feasible(w) && (0..points).all(|v| !is_feasible(v) || p[w] <= p[v]));
        assert!(prices.row_iter().any(|row| row.transpose() == alpha));
        agree(dual, (&p + &g * alpha).min(), 0.0)?;
        for rival in (&prices * g.transpose()).row_iter() {
            at_most((rival.transpose() + &p).min(), dual, 0.0)?;
        }
        at_most(dual, p[w], 0.0)
    });
}

/// One term on a line, with a slack: minimise ½w² + ξ subject to ur ≤ ξ and lr ≤ ξ, where r = t − wx.
#[test]
fn the_certificate_has_the_printed_bounds() {
    for_all(|| {
        let (x, t) = (given("x", number()), given("t", number()));
        let (l, u) = (given("l", -scale(0.1..=2.0)), given("u", scale(0.1..=2.0)));
        let beta = given("the first price", scale(0.01..=0.99));
        let a = beta * u + (1.0 - beta) * l;
        let programme = Programme::new(Linear, on_line(&[x]), vec![Variable::new(0, t, l, u)])?;
        let certificate = programme.bias(false).assess(&[a])?.certificate;

        // The first point is the certificate's own, and the only feasible one.
        let w = vector(5).insert_row(0, a * x);
        let r = w.map(|w| t - w * x);
        let xi = r.map_with_location(|i, _, r| (u * r).max(l * r) - i as f64);
        let p = w.map(|w| w * w / 2.0) + &xi;
        let g = DMatrix::from_columns(&[u * &r - &xi, l * &r - &xi]);
        let (best, _, dual) = best_bounds(&p, &g, &dmatrix![beta, 1.0 - beta])?;
        agree(
            dvector![certificate.primal, certificate.dual],
            dvector![p[best], dual],
            rounding(64, 40.0),
        )
    });
}

#[test]
fn bad_input_is_refused() {
    let (p, g, prices) = (dvector![0.0, 1.0], dmatrix![1.0; -1.0], dmatrix![2.0]);
    refused(best_bounds(&dvector![0.0], &g, &prices), "rows of constraint values");
    refused(best_bounds(&dvector![0.0, f64::NAN], &g, &prices), "objective");
    refused(best_bounds(&p, &dmatrix![f64::NAN; -1.0], &prices), "constraint value");
    refused(best_bounds(&p, &g.abs(), &prices), "feasible points");
    refused(best_bounds(&p, &DMatrix::zeros(2, 0), &DMatrix::zeros(1, 0)), "constraints");
    refused(best_bounds(&p, &g, &-&prices), "non-negative");
    refused(best_bounds(&p, &g, &dmatrix![1.0, 1.0]), "prices in a row");
    refused(best_bounds(&p, &g, &DMatrix::zeros(0, 1)), "rows of prices");
    refused(best_bounds(&p, &(1e308 * &g), &prices), "the Lagrangian");
}
