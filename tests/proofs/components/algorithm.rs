//! The printed algorithms are the specification: the models and the NumPy listings are held to them.

use super::case::with_components;
use crate::support::{refusal::refused, view::*, *};
use mercer::Points;
use mercer::components::{KMeans, Pca, SpectralClustering, normalised_cut};
use mercer::components::{kernel_kmeans, kernel_pca, spectral_clustering};
use mercer::kernel::{self, Gaussian, Linear, SharedKernel};
use std::sync::Arc;

/// Points with no ties among their distances, which rounding would be free to break either way.
fn scattered(n: usize) -> mercer::Result<Points> {
    let rows = DMatrix::from_fn(n, 2, |_, _| draw(-2.0..=2.0));
    Ok(given("the points xᵢ", Points::from_matrix(&rows)?))
}

/// 1 for each pair in one cluster, whatever the clusters are called.
fn together(labels: &[usize]) -> DMatrix<f64> {
    DMatrix::from_fn(labels.len(), labels.len(), |i, j| f64::from(labels[i] == labels[j]))
}

#[test]
fn pca_gives_the_printed_coordinates() {
    for_all(|| {
        let (view, r) = with_components("the points xᵢ", count(3..=8));
        let sigma = falling(&view.centred().tr_mul(&view.centred()));
        let gap = sigma[r - 1] - sigma[r];
        // A tie leaves the subspace undecided.
        if gap < 1e-4 * view.size() {
            return Ok(());
        }
        let all = view.points.concat(&view.new.0)?;
        let gram = kernel::gram(&view.kernel, &view.points)?;
        let cross = kernel::cross(&view.kernel, &all, &view.points)?;
        let printed = kernel_pca(&gram, &cross, r)?;
        let error = rounding(256, view.size().powi(2) / gap);
        record_coordinates("components.kernel_pca", &[&gram, &cross, &r], &printed, error);
        let fast = Pca::new(view.kernel.clone(), r).fit(&view.points)?.coordinates(&all)?;
        agree(&fast * fast.transpose(), &printed * printed.transpose(), error)
    });
}

/// Every split that puts each point with the nearest of c seeds.
fn seeded_splits(gram: &DMatrix<f64>, c: usize) -> Vec<Vec<usize>> {
    let n = gram.nrows();
    let split = |bits: u32| {
        let seeds = Vec::from_iter((0..n).filter(|i| bits >> i & 1 == 1));
        let distance = |i: usize, j: usize| gram[(j, j)] - 2.0 * gram[(i, j)];
        (0..n).map(|i| DVector::from_fn(c, |l, _| distance(i, seeds[l])).imin()).collect()
    };
    (0..1u32 << n).filter(|bits| bits.count_ones() as usize == c).map(split).collect()
}

/// The crate does not show its start, but its first inertia tells which one it took.
#[test]
fn kmeans_takes_the_printed_steps() {
    for_all(|| {
        let (n, c) = (draw(6..=9usize), given("clusters", count(2..=3)));
        let (points, w) = (scattered(n)?, DVector::from_fn(n, |_, _| draw(0.1..=2.0)));
        let k: SharedKernel =
            if chance(0.5) { Arc::new(Linear) } else { Arc::new(Gaussian::new(0.2)?) };
        let gram = kernel::gram(&k, &points)?;
        let settings = KMeans::new(k, c).starts(1).seed(draw(0..u64::MAX));
        let fast = settings.fit_with_weights(&points, w.as_slice())?;
        let mut runs = Vec::new();
        for start in seeded_splits(&gram, c) {
            runs.push(kernel_kmeans(&gram, &w, &start)?);
        }
        let miss = |inertias: &[f64]| (inertias[0] - fast.inertias()[0]).abs();
        let same_start = runs.into_iter().min_by(|a, b| miss(&a.1).total_cmp(&miss(&b.1)));
        let ((labels, inertias), error) =
            (same_start.unwrap(), rounding(16 * n, gram.amax() * w.sum()));
        agree(DVector::from(fast.inertias().to_vec()), DVector::from(inertias), error)?;

        // A start that ignores the points takes more rounds.
        let start = Vec::from_iter((0..n).map(|i| i % c));
        let found = kernel_kmeans(&gram, &w, &start)?;
        record("components.kernel_kmeans", &[&gram, &w, &start], &found, error);
        agree(together(fast.labels()), together(&labels), 0.0)
    });
}

#[test]
fn the_last_point_of_a_cluster_stays_in_it() -> Check {
    // Both ends are nearer to other means than to their own. Once one has left, the other must stay.
    let gram = kernel::gram(&Linear, &on_line(&[0.0, 1.0, 9.0, 10.0]))?;
    let (labels, inertias) = kernel_kmeans(&gram, &DVector::repeat(4, 1.0), &[0, 1, 2, 0])?;
    assert_eq!(labels, [1, 1, 2, 0]);
    agree(DVector::from(inertias), dvector![50.0, 0.5], rounding(16, 100.0))
}

#[test]
fn spectral_clustering_gives_the_printed_bound() {
    for_all(|| {
        let (n, c) = (draw(5..=10usize), given("clusters", count(2..=3)));
        let (points, k) = (scattered(n)?, Gaussian::new(given("γ", scale(0.1..=0.5)))?);
        let mut gram = kernel::gram(&k, &points)?;
        let (found, error) = (spectral_clustering(&gram, c)?, rounding(32 * n, c as f64));
        record("components.spectral_clustering", &[&gram, &c], &found, error);
        agree(SpectralClustering::new(k, c).fit(&points)?.least_possible, found.1, error)?;
        gram.fill_diagonal(0.0);
        at_most(found.1, normalised_cut(&gram, &found.0)?, error)
    });
}

/// On vaguer clusters the two may differ, since they start k-means in different ways.
#[test]
fn both_find_clear_clusters() {
    for_all(|| {
        let c = given("clusters", count(2..=4));
        let groups = Vec::from_iter((0..count(2 * c..=12)).map(|i| i % c));
        let places = groups.iter().map(|&group| 6.0 * group as f64 + 0.5 * number());
        let (points, k) = (given("the points", Points::from_scalars(places)?), Gaussian::new(1.0)?);
        let (labels, _) = spectral_clustering(&kernel::gram(&k, &points)?, c)?;
        let fast = SpectralClustering::new(k, c).fit(&points)?.labels;
        agree(together(&labels), together(&groups), 0.0)?;
        agree(together(&fast), together(&labels), 0.0)
    });
}

#[test]
fn the_pieces_of_a_graph_are_found_whatever_their_degrees() {
    for_all(|| {
        let c = given("pieces", count(1..=4));
        let pieces = Vec::from_iter((0..count(2 * c..=12)).map(|i| i % c));
        let sizes = DVector::from_fn(pieces.len(), |_, _| scale(1e-3..=1e3));
        let affinities = together(&pieces).component_mul(&(&sizes * sizes.transpose()));
        let (labels, _) = spectral_clustering(&given("W", affinities), c)?;
        agree(together(&labels), together(&pieces), 0.0)
    });
}

#[test]
fn bad_input_is_refused() {
    let (gram, indefinite) = (dmatrix![2.0, 1.0; 1.0, 2.0], dmatrix![1.0, 2.0; 2.0, 1.0]);
    refused(kernel_pca(&indefinite, &gram, 1), "positive definite");
    refused(kernel_pca(&gram, &gram, 0), "components");
    refused(kernel_pca(&gram, &gram, usize::MAX), "one more than the components");
    refused(kernel_pca(&gram, &dmatrix![1.0], 1), "kernel values of a new point");
    refused(kernel_pca(&gram, &dmatrix![1.0, f64::NAN], 1), "finite");
    refused(kernel_pca(&DMatrix::repeat(2, 2, 1.0), &gram, 1), "do not vary");

    let w = dvector![1.0, 1.0];
    refused(kernel_kmeans(&indefinite, &w, &[0, 1]), "positive definite");
    refused(kernel_kmeans(&gram, &dvector![1.0, 0.0], &[0, 1]), "weight");
    refused(kernel_kmeans(&gram, &w, &[0]), "labels");
    refused(kernel_kmeans(&gram, &w, &[1, 1]), "points in each cluster");
    refused(kernel_kmeans(&gram, &w, &[0, usize::MAX]), "one for each cluster");
    refused(kernel_kmeans(&(1e300 * &gram), &(1e300 * w), &[0, 0]), "the inertia");

    refused(spectral_clustering(&DMatrix::zeros(2, 3), 1), "square");
    refused(spectral_clustering(&gram, 0), "clusters");
    refused(spectral_clustering(&gram, 3), "one for each cluster");
    refused(spectral_clustering(&-gram, 2), "affinity");
    refused(spectral_clustering(&DMatrix::identity(2, 2), 2), "degree");
}
