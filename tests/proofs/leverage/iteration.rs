//! Conjugate gradients, and two preconditioners.

use super::case::{case, error, relative};
use crate::support::{span::Span, view::*, *};
use mercer::leverage::{IterativeRidge, conjugate_gradients};
use mercer::nystrom::{Nystrom, uniform_landmarks};
use mercer::{Result, ridge::Ridge};

// ANCHOR: conjugate_gradient_rate
/// `after` gives the iterate for Ax = b after 1, 2, … steps, with the preconditioner P.
fn keeps_the_rate(
    a: &DMatrix<f64>,
    p: &DMatrix<f64>,
    b: &DVector<f64>,
    mut after: impl FnMut(usize) -> Result<DVector<f64>>,
) -> Check {
    let (exact, sigma) = (a.clone().cholesky().unwrap().solve(b), relative(a, p.clone()));
    let energy = |error: DVector<f64>| error.dot(&(a * &error)).sqrt();
    let (root, first) = ((sigma.max() / sigma.min()).sqrt(), energy(exact.clone()));
    for t in 1..=b.len() {
        let bound = 2.0 * ((root - 1.0) / (root + 1.0)).powi(t as i32) * first;
        let error = rounding(64, first * falling(a).max() / falling(a).min());
        let found = energy(after(t)? - &exact);
        verify("the error in the energy norm ≤ its bound", found, bound, error)?;
    }
    Ok(())
}

#[test]
fn conjugate_gradient_rate() {
    for_all(|| {
        let (view, lambda) = case();
        let (a, b) = (shifted(view.gram(), lambda), given("b", vector(view.points.len())));
        let diagonal = a.diagonal().map(|entry| one_of(&[1.0, entry]));
        let p = given("P", DMatrix::from_diagonal(&diagonal));
        let inverse = DMatrix::from_diagonal(&diagonal.map(f64::recip));
        let after = |steps| Ok(conjugate_gradients(&a, &inverse, &b, 1e-16, steps)?.0);
        keeps_the_rate(&a, &p, &b, after)
    });
}
// ANCHOR_END: conjugate_gradient_rate

// ANCHOR: conjugate_gradient_rate_control
#[test]
fn conjugate_gradient_rate_rejects_gradient_descent() -> Check {
    let a = DMatrix::from_diagonal(&DVector::from_fn(8, |i, _| 1.0 + 3.0 * i as f64));
    let (b, mut x) = (DVector::repeat(8, 1.0), DVector::zeros(8));
    let descend = |_| {
        x += (&b - &a * &x) / 22.0;
        Ok(x.clone())
    };
    rejects("takes plain gradient steps", keeps_the_rate(&a, &DMatrix::identity(8, 8), &b, descend))
}
// ANCHOR_END: conjugate_gradient_rate_control

/// The indices of the first m points, less those that the others' features span, or nearly.
fn independent(view: &View, m: usize) -> Vec<usize> {
    let is_clear = |kept: &Vec<usize>| {
        let span = Span::new(&view.phi.select_columns(kept));
        span.dimension() == kept.len() && span.condition < 1e4
    };
    (0..m).fold(Vec::new(), |kept, i| {
        Some([&kept[..], &[i]].concat()).filter(is_clear).unwrap_or(kept)
    })
}

// ANCHOR: nystrom_preconditioner
/// The bound divides the residual's norm by `divisor`, which should be λ.
fn clusters_the_eigenvalues(view: &View, rows: &[usize], lambda: f64, divisor: f64) -> Check {
    let z =
        Nystrom::new(view.kernel.clone(), &view.points.select(rows)?)?.features(&view.points)?;
    let (gram, approximate) = (view.gram(), &z * z.transpose());
    let sigma = relative(&shifted(gram.clone(), lambda), shifted(approximate.clone(), lambda));
    let error = 1e4 * error(view, lambda);
    verify("1 ≤ the eigenvalues", 1.0, &sigma, error)?;
    verify(
        "the largest ≤ 1 + ‖K − K̃‖/λ",
        sigma[0],
        1.0 + falling(&(gram - approximate))[0] / divisor,
        error,
    )
}

#[test]
fn nystrom_preconditioner() {
    for_all(|| {
        let (view, lambda) = case();
        let rows = independent(&view, given("the first so many are landmarks", count(1..=2)));
        if rows.is_empty() {
            dull_if(true);
            return Ok(());
        }
        clusters_the_eigenvalues(&view, &rows, lambda, lambda)
    });
}
// ANCHOR_END: nystrom_preconditioner

// ANCHOR: nystrom_preconditioner_control
#[test]
fn nystrom_preconditioner_rejects_a_bound_without_lambda() -> Check {
    let view = View::on_line(Formula::Gaussian(1.0), &[0.0, 2.0]);
    rejects("does not divide by λ", clusters_the_eigenvalues(&view, &[0], 0.1, 1.0))
}
// ANCHOR_END: nystrom_preconditioner_control

// ANCHOR: falkon_preconditioner-crate
/// Before any step, the crate's bound on the error is √((n/m) bᵀP⁻¹b)/‖y‖, which shows its P.
fn is_the_crates(view: &View, rows: &[usize], lambda: f64, factor: f64) -> Check {
    let (n, m) = (view.points.len(), rows.len());
    // The landmarks go to the places that the crate samples first.
    let places = uniform_landmarks(&on_line(&Vec::from_iter((0..n).map(|i| i as f64))), n, 0)?;
    let (mut order, others) = (vec![0; n], (0..n).filter(|i| !rows.contains(i)));
    for (place, i) in places.iter().zip(rows.iter().copied().chain(others)) {
        order[place[0] as usize] = i;
    }
    let (y, landmarks) = (given("the targets", vector(n)), view.points.select(rows)?);
    let ridge = IterativeRidge::on_landmarks(view.kernel.clone(), lambda, landmarks, m).bias(false);
    let model =
        ridge.tolerance(1e9).fit(&view.points.select(&order)?, y.select_rows(&order).as_slice())?;
    let found = model.errors()[0].powi(2) * y.norm_squared() * m as f64 / n as f64;

    // P is Kₘ((n/m)Kₘ + λI), and a solve with each factor keeps more digits.
    let cross = view.gram().select_rows(rows);
    let (small, b) = (cross.select_columns(rows), cross * &y);
    let solve = |matrix: DMatrix<f64>| matrix.lu().solve(&b).unwrap();
    let form = solve(shifted(factor * &small, lambda)).dot(&solve(small));
    verify(
        "bᵀP⁻¹b in the crate = the formula's",
        found,
        form,
        1e4 * error(view, lambda) * y.norm_squared(),
    )
}
// ANCHOR_END: falkon_preconditioner-crate

// ANCHOR: falkon_preconditioner
/// The preconditioner scales Kₘ² by `factor`, which should be n/m.
fn inherits_the_bounds(view: &View, rows: &[usize], lambda: f64, factor: f64) -> Check {
    let (phi, chosen) = (&view.phi, view.phi.select_columns(rows));
    let sampled = phi.ncols() as f64 / rows.len() as f64 * &chosen * chosen.transpose();
    let ratios = relative(&shifted(sampled, lambda), shifted(phi * phi.transpose(), lambda));
    let t = given("t", ratios.add_scalar(-1.0).amax());
    dull_if(t >= 1.0);

    let (small, cross) = (chosen.tr_mul(&chosen), phi.tr_mul(&chosen));
    let system = cross.tr_mul(&cross) + lambda * &small;
    let sigma = relative(&(factor * &small * &small + lambda * &small), system);
    let error = 1e4 * error(view, lambda);
    verify("1 − t ≤ the eigenvalues of A⁻¹P", 1.0 - t, &sigma, error)?;
    verify("those ≤ 1 + t", &sigma, 1.0 + t, error)?;
    is_the_crates(view, rows, lambda, factor)
}

#[test]
fn falkon_preconditioner() {
    for_all(|| {
        let (view, lambda) = case();
        let rows = independent(
            &view,
            given("the first so many are landmarks", count(1..=view.points.len())),
        );
        if rows.is_empty() {
            dull_if(true);
            return Ok(());
        }
        inherits_the_bounds(&view, &rows, lambda, view.points.len() as f64 / rows.len() as f64)
    });
}
// ANCHOR_END: falkon_preconditioner

// ANCHOR: falkon_preconditioner_control
#[test]
fn falkon_preconditioner_rejects_a_sample_that_is_not_scaled_up() -> Check {
    let view = View::on_line(Formula::Linear, &[1.0; 4]);
    rejects("leaves out n/m", inherits_the_bounds(&view, &[0], 1.0, 1.0))
}
// ANCHOR_END: falkon_preconditioner_control

#[test]
fn an_iterative_fit_is_as_near_to_the_direct_one_as_it_says() {
    for_all(|| {
        let (n, lambda, has_bias) = (count(4..=30), scale(0.01..=2.0), chance(0.5));
        let (points, y, k) = (
            points(n, 2),
            vector(n).add_scalar(5.0) * scale(1e-6..=1e6),
            Formula::Laplace(0.5).kernel(),
        );
        let (landmarks, tolerance) = (points.select(&[0, 1, 2, 3])?, scale(1e-8..=0.3));
        let direct = Ridge::with_lambda(k.clone(), lambda).bias(has_bias);
        let (iterative, direct) = match chance(0.5) {
            true => (IterativeRidge::exact(k, lambda, landmarks), direct),
            false => (
                IterativeRidge::on_landmarks(k, lambda, landmarks.clone(), count(1..=40)),
                direct.landmarks(landmarks),
            ),
        };
        let mut seen = Vec::new();
        let settings = iterative.bias(has_bias).tolerance(tolerance);
        let model = settings.fit_observed(&points, y.as_slice(), |step, _| seen.push(step))?;
        assert!(seen.into_iter().eq(1..model.errors().len()));
        let (direct, bound) =
            (direct.fit(&points, y.as_slice())?, model.errors()[model.errors().len() - 1]);
        let miss = (model.predict(&points)? - direct.predict(&points)?).norm() / (n as f64).sqrt();
        at_most(bound, tolerance, 0.0)?;
        at_most(
            miss,
            bound * direct.certificate().scale,
            direct.certificate().error + rounding(64, y.amax()),
        )
    });
}
