//! The cross-covariance operator, and its norm.

use super::case::{Pairs, every_order};
use crate::support::{view::*, *};
use mercer::dependence::independence_test;
use mercer::{Kernel, Points, embedding::Mmd, kernel};

// ANCHOR: cross_covariance
fn gives_covariances(pairs: &Pairs, p: &DVector<f64>, operator: DMatrix<f64>) -> Check {
    let Pairs { x, y } = pairs;
    let [f, g] = [x, y].map(|it| it.space.function(&it.points, vector(p.len()).add_scalar(2.5)));
    let (at_x, at_y) = (f.values(&x.points)?, g.values(&y.points)?);
    let covariance = at_x.component_mul(&at_y).dot(p) - at_x.dot(p) * at_y.dot(p);
    let product = x.space.coordinates(&f).dot(&(&operator * y.space.coordinates(&g)));
    let error = pairs.error() * f.coefficients().norm() * g.coefficients().norm();
    verify("⟨f, Cg⟩ = cov(f(x), g(y))", product, covariance, error)?;
    let bound = x.gram().diagonal().dot(p) * y.gram().diagonal().dot(p);
    verify(
        "the sum of C's squared entries ≤ E k(x, x) E l(y, y)",
        operator.norm_squared(),
        bound,
        pairs.error(),
    )
}

#[test]
fn cross_covariance() {
    for_all(|| {
        let pairs = Pairs::draw(count(2..=6));
        let p = probabilities(pairs.x.points.len());
        gives_covariances(&pairs, &p, pairs.operator(&p))
    });
}
// ANCHOR_END: cross_covariance

// ANCHOR: cross_covariance_control
#[test]
fn cross_covariance_rejects_features_that_keep_their_means() -> Check {
    let pairs = Pairs::on_line(Formula::Linear, &[1.0, 2.0], &[1.0, 2.0]);
    let uncentred = &pairs.x.phi * pairs.y.phi.transpose() / 2.0;
    rejects(
        "does not subtract the means",
        gives_covariances(&pairs, &dvector![0.5, 0.5], uncentred),
    )
}
// ANCHOR_END: cross_covariance_control

// ANCHOR: hsic_trace
fn is_hsic(pairs: &Pairs, claimed: f64) -> Check {
    let squared_entries = pairs.sample_operator().norm_squared();
    verify(
        "the trace over n² = the sum of C's squared entries",
        claimed,
        squared_entries,
        pairs.error(),
    )?;

    let (n, k, l) = (pairs.x.points.len(), pairs.x.gram(), pairs.y.gram());
    let product = kernel::from_fn(move |a: &(usize, usize), b: &(usize, usize)| {
        k[(a.0, b.0)] * l[(a.1, b.1)]
    });
    let as_paired = Points::from_items((0..n).map(|i| (i, i)));
    let every_way = Points::from_items((0..n * n).map(|both| (both / n, both % n)));
    let mmd = Mmd::new(product, &as_paired, &every_way)?.biased_squared();
    verify("MMD² between the n pairs and all n² = the same", mmd, claimed, pairs.error())
}

#[test]
fn hsic_trace() {
    for_all(|| {
        let pairs = Pairs::draw(count(2..=6));
        let (_, statistics) = independence_test(&pairs.x.gram(), &pairs.y.gram(), &[])?;
        is_hsic(&pairs, statistics[0])
    });
}
// ANCHOR_END: hsic_trace

// ANCHOR: hsic_trace_control
#[test]
fn hsic_trace_rejects_the_other_divisor() -> Check {
    let pairs = Pairs::on_line(Formula::Linear, &[0.0, 2.0], &[0.0, 2.0]);
    rejects("divides by (n − 1)²", is_hsic(&pairs, 4.0 * pairs.hsic()?.biased()))
}
// ANCHOR_END: hsic_trace_control

// ANCHOR: covariance_singular_values-comparison
fn is_coco(pairs: &Pairs, claimed: f64) -> Check {
    let (Pairs { x, y }, operator) = (pairs, pairs.sample_operator());
    let squares = falling(&operator.tr_mul(&operator));
    verify(
        "COCO² = C's largest squared singular value",
        claimed * claimed,
        squares[0],
        pairs.error(),
    )?;
    // The sums of the first two powers of the eigenvalues, which need no symmetric matrix.
    let product = (x.centred().tr_mul(&x.centred()) * y.centred().tr_mul(&y.centred()))
        / (x.points.len() as f64).powi(2);
    verify(
        "the trace of the product = the sum of those squares",
        product.trace(),
        squares.sum(),
        pairs.error(),
    )?;
    agree(
        (&product * &product).trace(),
        squares.norm_squared(),
        pairs.error() * x.size() * y.size(),
    )?;

    let witnesses = pairs.hsic()?.witnesses(1)?;
    let (f, g) = (
        x.space.coordinates(&witnesses.functions()[0].0),
        y.space.coordinates(&witnesses.functions()[0].1),
    );
    let found = dvector![f.dot(&(operator * &g)), f.norm(), g.norm()];
    // A direction that barely varies has large coefficients, which cancel.
    let error = rounding(256, 1.0 + x.size() * y.size()).sqrt();
    verify(
        "the witnesses' covariance and norms = COCO, 1 and 1",
        found,
        dvector![claimed, 1.0, 1.0],
        error,
    )
}
// ANCHOR_END: covariance_singular_values-comparison

// ANCHOR: covariance_singular_values
#[test]
fn covariance_singular_values() {
    for_all(|| {
        let pairs = Pairs::draw(count(2..=6) + 1);
        is_coco(&pairs, pairs.hsic()?.witnesses(1)?.values()[0])
    });
}
// ANCHOR_END: covariance_singular_values

// ANCHOR: covariance_singular_values_control
#[test]
fn covariance_singular_values_rejects_the_root_of_hsic() -> Check {
    let pairs = Pairs::on_line(Formula::Gaussian(1.0), &[0.0, 1.0, 2.0], &[0.0, 1.0, 2.0]);
    rejects("takes COCO to be √HSIC", is_coco(&pairs, pairs.hsic()?.biased().sqrt()))
}
// ANCHOR_END: covariance_singular_values_control

// ANCHOR: hsic_unbiased
fn as_printed(mut k: DMatrix<f64>, mut l: DMatrix<f64>) -> f64 {
    k.fill_diagonal(0.0);
    l.fill_diagonal(0.0);
    let (n, triples) = (k.nrows() as f64, k.row_sum().dot(&l.row_sum()));
    (k.dot(&l) + k.sum() * l.sum() / ((n - 1.0) * (n - 2.0)) - 2.0 * triples / (n - 2.0))
        / (n * (n - 3.0))
}

fn is_unbiased(
    pairs: &Pairs,
    p: &DVector<f64>,
    n: usize,
    estimate: fn(DMatrix<f64>, DMatrix<f64>) -> f64,
) -> Check {
    let grams = [pairs.x.gram(), pairs.y.gram()];
    let on = |sample: &[usize], half: usize| grams[half].select_rows(sample).select_columns(sample);
    let mean: f64 =
        every_sample(p, n).map(|(it, chance)| chance * estimate(on(&it, 0), on(&it, 1))).sum();
    verify(
        "the mean over all samples = HSIC",
        mean,
        pairs.operator(p).norm_squared(),
        pairs.error(),
    )
}

#[test]
fn hsic_unbiased() {
    for_all(|| {
        let (outcomes, n) = one_of(&[(2, 4), (2, 5), (2, 6), (3, 4)]);
        is_unbiased(&Pairs::draw(outcomes), &probabilities(outcomes), given("n", n), as_printed)?;
        let sample = Pairs::draw(count(4..=8));
        agree(
            sample.hsic()?.unbiased()?,
            as_printed(sample.x.gram(), sample.y.gram()),
            sample.error(),
        )
    });
}
// ANCHOR_END: hsic_unbiased

// ANCHOR: hsic_unbiased_control
#[test]
fn hsic_unbiased_rejects_the_plain_trace() -> Check {
    let pairs = Pairs::on_line(Formula::Linear, &[0.0, 2.0], &[0.0, 2.0]);
    let trace = |k: DMatrix<f64>, l: DMatrix<f64>| (centring(4) * k * centring(4)).dot(&l) / 16.0;
    rejects("uses the sample's own HSIC", is_unbiased(&pairs, &dvector![0.5, 0.5], 4, trace))
}
// ANCHOR_END: hsic_unbiased_control

// ANCHOR: hsic_independence
/// The pair (i − 1, j) occurs `counts[(i, j)]` times. The bounds are for the Gaussian kernel.
fn measures_dependence(k: impl Kernel + Clone, counts: &DMatrix<f64>) -> Check {
    let cells = (0..3usize).flat_map(|i| (0..2usize).map(move |j| (i, j)));
    let all = Vec::from_iter(cells.flat_map(|cell| vec![cell; counts[cell] as usize]));
    let xs = Points::from_scalars(all.iter().map(|cell| cell.0 as f64 - 1.0))?;
    let ys = Points::from_scalars(all.iter().map(|cell| cell.1 as f64))?;
    let hsic = mercer::dependence::Hsic::new(k.clone(), &xs, k, &ys)?.biased();

    let table: DMatrix<f64> = counts / counts.sum();
    let distance = (&table - table.column_sum() * table.row_sum()).norm_squared();
    let sigma = |xs: &[f64]| falling(&View::on_line(Formula::Gaussian(1.0), xs).gram());
    let (first, second) = (sigma(&[-1.0, 0.0, 1.0]), sigma(&[0.0, 1.0]));
    verify(
        "the least eigenvalues × ‖P − pqᵀ‖² ≤ HSIC",
        first.min() * second.min() * distance,
        hsic,
        rounding(64, 1.0),
    )?;
    verify(
        "HSIC ≤ the largest × the same",
        hsic,
        first.max() * second.max() * distance,
        rounding(64, 1.0),
    )
}

#[test]
fn hsic_independence() {
    for_all(|| {
        let whole = |rows, columns| matrix(rows, columns).map(|x| x.abs().round() + 1.0);
        let counts = if chance(0.25) { whole(3, 1) * whole(1, 2) } else { whole(3, 2) };
        measures_dependence(kernel::Gaussian::new(1.0)?, &given("the counts of the pairs", counts))
    });
}
// ANCHOR_END: hsic_independence

// ANCHOR: hsic_independence_control
#[test]
fn hsic_independence_rejects_linear_kernels() -> Check {
    let parabola = dmatrix![0.0, 1.0; 1.0, 0.0; 0.0, 1.0];
    rejects("uses linear kernels on y = x²", measures_dependence(kernel::Linear, &parabola))
}
// ANCHOR_END: hsic_independence_control

// ANCHOR: hsic_permutation
fn holds_its_level(pairs: &Pairs, orders: &[Vec<usize>]) -> Check {
    let (x, y, n) = (pairs.x.centred(), pairs.y.centred(), pairs.x.points.len() as f64);
    let (k, l) = (pairs.x.gram(), pairs.y.gram());
    let all = DVector::from(independence_test(&k, &l, orders)?.1).remove_row(0);
    let in_features =
        |order: &Vec<usize>| (&x * y.select_columns(order).transpose() / n).norm_squared();
    agree(&all, DVector::from_iterator(all.len(), orders.iter().map(in_features)), pairs.error())?;
    let formula = x.norm_squared() * y.norm_squared() / (n * n * (n - 1.0));
    verify("the mean over all shuffles = the formula", all.mean(), formula, pairs.error())?;

    // Take each order in turn as the observed one, and find the share of all that are as large.
    let (mut tails, others) = (DVector::zeros(orders.len()), &orders[..orders.len() - 1]);
    for (tail, order) in tails.iter_mut().zip(orders) {
        *tail = independence_test(&k, &l.select_rows(order).select_columns(order), others)?.0;
    }
    // Of five random shuffles, a binomial number c are as large.
    let ways = [1.0, 5.0, 10.0, 10.0, 5.0];
    let chance =
        |c: i32| tails.map(|q: f64| ways[c as usize] * q.powi(c) * (1.0 - q).powi(5 - c)).mean();
    let most = given("the largest c that rejects", draw(0..5usize)) as i32;
    let (rejected, level) = ((0..=most).map(chance).sum::<f64>(), f64::from(1 + most) / 6.0);
    verify("the chance of rejecting ≤ the level", rejected, level, rounding(64, 1.0))
}

#[test]
fn hsic_permutation() {
    for_all(|| {
        let n = count(3..=4);
        holds_its_level(&Pairs::draw(n), &every_order(n))
    });
}
// ANCHOR_END: hsic_permutation

// ANCHOR: hsic_permutation_control
#[test]
fn hsic_permutation_rejects_pairs_that_stay_together() -> Check {
    let pairs = Pairs::on_line(Formula::Linear, &[0.0, 1.0, 2.0], &[0.0, 1.0, 2.0]);
    rejects(
        "shuffles whole pairs, which changes nothing",
        holds_its_level(&pairs, &[vec![0, 1, 2]]),
    )
}
// ANCHOR_END: hsic_permutation_control

/// The p-value is (1 + c)/6. Rounding may settle a tie.
#[test]
fn the_crate_ranks_its_statistic_among_its_shuffles() {
    for_all(|| {
        let pairs = Pairs::draw(count(3..=4));
        let test = pairs.hsic()?.permutation_test(5, draw(0..u64::MAX))?;
        agree(test.statistic(), pairs.sample_operator().norm_squared(), pairs.error())?;
        let drawn = DVector::from_column_slice(test.null_statistics());
        let rank = |least: f64| (1.0 + drawn.map(|other| f64::from(other >= least)).sum()) / 6.0;
        at_most(rank(test.statistic()), test.p_value(), 0.0)?;
        at_most(test.p_value(), rank(test.statistic() - pairs.error()), 0.0)
    });
}

#[test]
fn every_shuffle_is_as_likely_as_any_other() -> Check {
    // The six orders give six different statistics.
    let pairs = Pairs::on_line(Formula::Linear, &[0.0, 1.0, 3.0], &[0.0, 1.0, 7.0]);
    let (x, y) = (pairs.x.centred(), pairs.y.centred());
    let drawn = DVector::from(pairs.hsic()?.permutation_test(1200, 0)?.null_statistics().to_vec());
    every_order(3).iter().try_for_each(|order| {
        let own = (x.dot(&y.select_columns(order)) / 3.0).powi(2);
        // Five standard deviations of the share.
        agree(drawn.map(|it| f64::from((it - own).abs() < 1e-9)).mean(), 1.0 / 6.0, 0.054)
    })
}
