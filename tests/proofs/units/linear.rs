//! The other models of the linear kernel, against their equations in the small points.

use super::{Case, sparse};
use crate::support::*;
use mercer::components::{Cca, KMeans, Pca};
use mercer::kernel::{Gaussian, Linear, OnSparse, Polynomial};
use mercer::losses::Logistic;
use mercer::{Points, SparseVector, fisher::Fisher, ridge::Ridge, svm::Svm, svr::Svr};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

/// Small points that have independent columns, so that weights which are hardly penalised are still unique.
fn well_posed() -> Case {
    let mut case = Case::draw_any();
    let d = case.small.ncols();
    let corners = DMatrix::from_fn(2 * (d + 1), d, |i, j| if i / 2 == j { 8.0 } else { 0.0 });
    let rows = Vec::from_iter(case.small.row_iter().chain(corners.row_iter()));
    case.small = DMatrix::from_rows(&rows);
    // Each new point comes with both labels, so no direction separates the classes.
    case.labels.extend([1.0, -1.0].repeat(d + 1));
    case
}

#[test]
fn linear_logistic_regression_is_stationary_in_any_units() {
    for_all(|| {
        let (case, lambda) = (well_posed(), given("λ", scale(1e-4..=10.0)));
        let points = case.points();
        let (certificate, decisions) = if chance(0.5) {
            let model = Logistic::with_lambda(Linear, lambda).fit(&points, &case.labels)?;
            (*model.certificate(), model.decision(&points)?)
        } else {
            let model = Logistic::with_lambda(OnSparse(Linear), lambda)
                .fit(&sparse(&points), &case.labels)?;
            (*model.certificate(), model.decision(&sparse(&points))?)
        };
        // Plain Newton steps in the small points, from the crate's answer.
        let (z, y, p) =
            (case.design(), DVector::from(case.labels.clone()), 2.0 * lambda * case.penalty());
        let mut v = z.tr_mul(&z).lu().solve(&z.tr_mul(&decisions)).unwrap();
        for _ in 0..10 {
            let misses = (&z * &v).zip_map(&y, |u, y| 1.0 / (1.0 + (y * u).exp()));
            let hessian =
                z.tr_mul(&(DMatrix::from_diagonal(&misses.map(|it| it * (1.0 - it))) * &z)) + &p;
            v += hessian.lu().solve(&(z.tr_mul(&misses.component_mul(&y)) - &p * &v)).unwrap();
        }
        let least =
            (&z * &v).zip_map(&y, |u, y| (-y * u).exp().ln_1p()).sum() + v.dot(&(&p * &v)) / 2.0;
        verify("the dual ≤ the optimum", certificate.dual, least, rounding(100, least))?;
        verify("the optimum ≤ the primal", least, certificate.primal, rounding(100, least))?;
        let size = decisions.amax() + 1.0;
        verify("f + b = the optimum's", decisions, &z * v, 1e-7 * size + case.blur(size))
    });
}

/// The objective of classes that can be parted is tiny, and must still be certified.
#[test]
fn linear_logistic_regression_parts_two_classes_in_any_units() {
    for_all(|| {
        let mut case = Case::draw(&[0.125, 1.0, 1e4, 1e9], &[0.0, 1.7e9]);
        case.labels = case.small.column(0).iter().map(|x| (x + 0.5).signum()).collect();
        (case.small[(0, 0)], case.small[(1, 0)]) = (-1.0, 0.0);
        (case.labels[0], case.labels[1]) = (-1.0, 1.0);
        // In the first column's own units, this λ is too small to matter.
        let model = Logistic::with_lambda(Linear, 1e-5).fit(&case.points(), &case.labels)?;
        agree(model.predict(&case.points())?, DVector::from(case.labels), 0.0)
    });
}

#[test]
fn ridge_and_fisher_on_sparse_points_solve_their_equations_in_any_units() {
    for_all(|| {
        let (case, lambda) = (well_posed(), given("λ", scale(1e-4..=10.0)));
        let (z, points) = (case.design(), case.points());
        let y = given("the targets", vector(z.nrows()));
        let v = (z.tr_mul(&z) + lambda * case.penalty()).lu().solve(&z.tr_mul(&y)).unwrap();
        let model =
            Ridge::with_lambda(OnSparse(Linear), lambda).fit(&sparse(&points), y.as_slice())?;
        let error = model.predict(&sparse(&points))? - &z * v;
        let rms = error.norm() / (z.nrows() as f64).sqrt();
        verify("the error ≤ its bound", rms, model.certificate().error, rounding(1000, 2.0))?;
        verify("the error ≤ the rounding of the points", rms, 1e-9 + case.blur(2.0), 0.0)?;

        let on_sparse =
            Fisher::with_lambda(OnSparse(Linear), lambda).fit(&sparse(&points), &case.labels);
        let Ok(on_dense) = Fisher::with_lambda(Linear, lambda).fit(&points, &case.labels) else {
            assert!(on_sparse.is_err(), "the classes have one mean");
            return Ok(());
        };
        let on_sparse = on_sparse?;
        let bound = (on_sparse.certificate().error + on_dense.certificate().error)
            * (z.nrows() as f64).sqrt();
        verify(
            "the sparse f + b = the dense",
            on_sparse.decision(&sparse(&points))?,
            on_dense.decision(&points)?,
            bound,
        )
    });
}

#[test]
fn a_shift_changes_no_value_of_a_linear_machine() {
    for_all(|| {
        let case = Case::draw_any();
        let targets = given("the targets", vector(case.labels.len()));
        let values = |points: &Points| -> Result<DVector<f64>, Failure> {
            let svm = Svm::with_c(Linear, 1.0).fit(points, &case.labels)?.decision(points)?;
            let svr =
                Svr::with_c(Linear, 1.0, 0.1).fit(points, targets.as_slice())?.predict(points)?;
            Ok(DVector::from_iterator(2 * points.len(), svm.iter().chain(&svr).copied()))
        };
        let plain = values(&case.without_offsets())?;
        verify("shifted = plain", values(&case.points())?, &plain, case.blur(plain.amax() + 1.0))
    });
}

#[test]
fn a_shift_changes_no_cluster_and_no_correlation() {
    for_all(|| {
        let mut case = well_posed();
        case.units.fill(1.0);
        let (near, far) = (case.without_offsets(), case.points());
        let [plain, shifted] = [&near, &far].map(|points| KMeans::new(Linear, 2).fit(points));
        let (plain, shifted) = (plain?, shifted?);
        assert_eq!(shifted.labels(), plain.labels());
        // Each point is nearest to its own mean, so its prediction can differ only in a tie.
        let mean = |label: usize| {
            let members = Vec::from_iter((0..near.len()).filter(|&i| plain.labels()[i] == label));
            case.small.select_rows(&members).row_mean()
        };
        let inertia = |labels: &[usize]| -> f64 {
            labels
                .iter()
                .enumerate()
                .map(|(i, &label)| (case.small.row(i) - mean(label)).norm_squared())
                .sum()
        };
        verify(
            "the predicted clusters' inertia = the fitted",
            inertia(&shifted.predict(&far)?),
            shifted.inertia(),
            case.blur(1e3),
        )?;

        let cca = Cca::with_lambda(Linear, Linear, 0.1);
        let other = on_line(&case.labels);
        verify(
            "shifted = plain",
            cca.fit(&far, &other, 1)?.values(),
            cca.fit(&near, &other, 1)?.values(),
            1e-12,
        )
    });
}

/// C and ε are in the targets' units, and the default tolerance must follow them too.
#[test]
fn a_regression_does_not_depend_on_the_units_of_its_targets() -> Check {
    let points = on_line(&Vec::from_iter((0..60).map(|i| f64::from(i) / 10.0)));
    let wave =
        DVector::from_iterator(60, points.iter().map(|x| x[0].sin() + 0.2 * (50.0 * x[0]).sin()));
    let fit = |unit: f64| -> Result<DVector<f64>, Failure> {
        let svr = Svr::with_c(Gaussian::new(1.0)?, unit, 0.1 * unit);
        Ok(svr.fit(&points, (unit * &wave).as_slice())?.predict(&points)? / unit)
    };
    // The coarsest tolerance is a hundredth of the deviation.
    agree(fit(1e-9)?, fit(1.0)?, 0.02)?;
    agree(fit(1e14)?, fit(1.0)?, 0.02)
}

/// The product of the eigenvalues is a determinant, which feels the smallest as much as the largest.
#[test]
fn linear_components_keep_their_digits_in_any_units() {
    for_all(|| {
        let case = well_posed();
        let (points, d) = (case.points(), case.units.len());
        let model = Pca::new(Linear, d).fit(&points)?;
        let centred = case.small.map_with_location(|_, j, x| x - case.small.column(j).mean());
        let volume =
            centred.tr_mul(&centred).determinant().ln() + 2.0 * case.units.map(f64::ln).sum();
        verify(
            "Σ ln σⱼ = ln det of the scatter",
            model.eigenvalues().map(f64::ln).sum(),
            volume,
            1e-6,
        )?;
        let scores = model
            .coordinates(&points)?
            .map_with_location(|_, j, it| it / model.eigenvalues()[j].sqrt());
        verify(
            "the scaled coordinates' products = I",
            scores.tr_mul(&scores),
            DMatrix::identity(d, d),
            1e-5,
        )
    });
}

/// Counts of words that follow Zipf's law, in documents of very different lengths, and noisy labels.
fn documents(n: usize, words: usize, seed: u64) -> (Points<SparseVector>, Vec<f64>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let meanings = Vec::from_iter((0..words).map(|_| random.random_range(-1.0..1.0)));
    let mut document = || {
        let mut counts = vec![0.0; words];
        for _ in 0..2000f64.powf(random.random_range(0.1..1.0)) as usize {
            counts[(words as f64).powf(random.random()) as usize - 1] += 1.0;
        }
        let tone: f64 = counts.iter().zip(&meanings).skip(5).map(|(count, it)| count * it).sum();
        let label = (tone + random.random_range(-4.0..4.0)).signum();
        (SparseVector::from_dense(&counts).unwrap(), label)
    };
    let (rows, labels): (Vec<_>, Vec<_>) = (0..n).map(|_| document()).unzip();
    (Points::from_items(rows), labels)
}

/// The polynomial of degree 1 is the same kernel, and takes the route of kernel values.
#[test]
fn word_counts_give_the_models_that_kernel_values_give() -> Check {
    let (points, labels) = documents(400, 3000, 0);
    let (linear, twin) = (OnSparse(Linear), OnSparse(Polynomial::new(1, 1.0, 0.0)?));
    let by_weights = mercer::smo::Solver::new().linear(mercer::smo::LinearRoute::Weights);
    let svm = Svm::with_c(linear, 10.0).solver(by_weights).fit(&points, &labels)?;
    let fresh = Svm::with_c(twin, 10.0).programme(&points, &labels)?;
    let coefficients = svm.multipliers().component_mul(&DVector::from(labels.clone()));
    at_most(fresh.assess(coefficients.as_slice())?.certificate.violation, 1e-3, 1e-8)?;

    let found = Logistic::with_lambda(linear, 0.1).fit(&points, &labels)?.certificate().primal;
    agree(
        found,
        Logistic::with_lambda(twin, 0.1).fit(&points, &labels)?.certificate().primal,
        1e-8 * found,
    )?;
    let found = Ridge::with_lambda(linear, 0.1).fit(&points, &labels)?.predict(&points)?;
    agree(found, Ridge::with_lambda(twin, 0.1).fit(&points, &labels)?.predict(&points)?, 1e-7)?;
    let found = Pca::new(linear, 3).fit(&points)?.coordinates(&points)?;
    agree(&found, Pca::new(twin, 3).fit(&points)?.coordinates(&points)?, 1e-6 * found.amax())
}

/// Half a Gram matrix of so many points would take 160 GB.
#[test]
fn the_linear_kernel_takes_a_large_sample_in_every_model() -> Check {
    let n = 200_000;
    let points = Points::from_rows((0..n).map(|i| [1e6 + f64::from(i % 7), f64::from(i % 11)]))?;
    let labels = Vec::from_iter(points.iter().map(|x| if x[1] > 5.0 { 1.0 } else { -1.0 }));
    let expected = DVector::from_column_slice(&labels[..77]);
    let (few, rows) = (points.select(&Vec::from_iter(0..77))?, sparse(&points));
    agree(
        Logistic::with_lambda(Linear, 1.0).fit(&points, &labels)?.predict(&few)?,
        &expected,
        0.0,
    )?;
    let fisher = Fisher::with_lambda(OnSparse(Linear), 1.0).fit(&rows, &labels)?;
    agree(fisher.predict(&sparse(&few))?, &expected, 0.0)?;
    assert_eq!(KMeans::new(Linear, 2).starts(1).fit(&points)?.labels().len(), points.len());
    // The columns' variances are 10 and 4.
    agree(
        Pca::new(OnSparse(Linear), 2).fit(&rows)?.eigenvalues() / f64::from(n),
        dvector![10.0, 4.0],
        1e-3,
    )
}

/// An oblong has components of either sign, and a square has equal eigenvalues too.
#[test]
fn components_do_not_depend_on_the_order_of_the_points() -> Check {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for (width, height) in [(6, 3), (4, 4)] {
        let mut grid = Vec::from_iter(
            (0..width * height).map(|i| [f64::from(i % width), f64::from(i / width)]),
        );
        let probes = Points::from_rows(&grid)?;
        for pca in [Pca::new(Linear, 2), Pca::new(Gaussian::new(0.2)?, 3)] {
            let first = pca.fit(&probes)?.coordinates(&probes)?;
            for _ in 0..8 {
                grid.shuffle(&mut random);
                agree(pca.fit(&Points::from_rows(&grid)?)?.coordinates(&probes)?, &first, 1e-12)?;
            }
        }
    }
    Ok(())
}
