//! Bad input gets an error that names it.

use crate::support::{refusal::refused, *};
use mercer::components::{Cca, KMeans, Pca, SpectralClustering, centred_gram, normalised_cut};
use mercer::kernel::{self, Gaussian, Linear};
use mercer::{Points, Result};

#[test]
fn pca_refuses_components_that_are_not_there() -> Result<()> {
    let points = on_line(&[0.0, 1.0, 3.0]);
    refused(centred_gram(&Linear, &on_line(&[])), "at least 1");
    refused(Pca::new(Linear, 0).fit(&points), "components must be at least 1");
    refused(Pca::new(Linear, 3).fit(&points), "must be at least 4, but is 3");
    refused(Pca::new(Linear, 2).fit(&points), "do not vary beyond rounding");
    let by_values = Pca::new(kernel::Polynomial::new(1, 1.0, 0.0)?, 1);
    refused(by_values.fit(&on_line(&[2e6, 2e6 + 1.0, 2e6 + 3.0])), "centre and scale");
    by_values.fit(&on_line(&[2e5, 2e5 + 1.0, 2e5 + 3.0]))?;
    let bent = kernel::from_fn(|x: &[f64], z: &[f64]| x[0] * z[0] - 0.1 * (x[0] * z[0]).powi(2));
    refused(Pca::new(bent, 1).fit(&points), "not positive definite");
    let model = Pca::new(Linear, 1).fit(&points)?;
    refused(model.component(1), "at least 2");
    refused(model.coordinates(&Points::from_rows([[0.0, 1.0]])?), "must be 1, but is 2");
    Ok(())
}

#[test]
fn kmeans_refuses_clusters_that_are_not_there() -> Result<()> {
    let points = on_line(&[0.0, 1.0, 1.0]);
    refused(KMeans::new(Linear, 0).fit(&points), "clusters must be at least 1");
    refused(KMeans::new(Linear, 4).fit(&points), "must be at least 4");
    refused(KMeans::new(Linear, 3).fit(&points), "too few features differ");
    let by_values = KMeans::new(kernel::Polynomial::new(1, 1.0, 0.0)?, 2);
    refused(by_values.fit(&on_line(&[1e6, 1e6 + 1.0, 1e6])), "centre and scale");
    by_values.fit(&on_line(&[2e5, 2e5 + 1.0, 2e5]))?;
    refused(KMeans::new(Linear, 2).starts(0).fit(&points), "starts must be at least 1");
    refused(KMeans::new(Linear, 2).fit_with_weights(&points, &[1.0, 0.0, 1.0]), "must be positive");
    let negative = kernel::from_fn(|x: &[f64], z: &[f64]| -x[0] * z[0]);
    refused(KMeans::new(negative, 2).fit(&points), "not positive definite");
    Ok(())
}

#[test]
fn spectral_clustering_refuses_a_bad_graph() -> Result<()> {
    let (k, pairs) = (Gaussian::new(1.0)?, on_line(&[0.0, 1.0, 50.0, 51.0, 100.0, 101.0]));
    refused(SpectralClustering::new(k, 2).fit(&pairs), "more pieces than clusters");
    assert_eq!(SpectralClustering::new(k, 3).fit(&pairs)?.labels, [0, 0, 1, 1, 2, 2]);
    refused(SpectralClustering::new(k, 2).fit(&on_line(&[0.0, 1.0, 50.0])), "like no other");
    refused(SpectralClustering::new(Linear, 1).fit(&on_line(&[-1.0, 1.0])), "must be non-negative");
    refused(SpectralClustering::new(k, 6).fit(&pairs), "must be at least 7");
    refused(
        SpectralClustering::new(k, 2).neighbours(1).fit(&pairs),
        "neighbours must be at least 2",
    );
    refused(SpectralClustering::new(k, 2).neighbours(7).fit(&pairs), "must be at least 7");
    refused(normalised_cut(&dmatrix![0.0, 1.0; 2.0, 0.0], &[0, 1]), "not symmetric");
    refused(normalised_cut(&dmatrix![0.0, 1.0; 1.0, 0.0], &[0]), "labels must be 2");
    Ok(())
}

#[test]
fn cca_refuses_bad_input() -> Result<()> {
    let (points, by_values) = (on_line(&[0.0, 1.0, 3.0]), kernel::Polynomial::new(1, 1.0, 0.0)?);
    let cca = |lambda| Cca::with_lambda(by_values, by_values, lambda);
    refused(cca(1.0).fit(&points, &on_line(&[0.0, 1.0]), 1), "must be 3, but is 2");
    refused(cca(1e-11).fit(&points, &points, 1), "lambda must be positive, and well above");
    cca(2e-11).clone().fit(&points, &points, 1)?;
    refused(cca(1.0).fit(&points, &points, 0), "at least 1");
    for count in [2, 9] {
        refused(cca(1.0).fit(&points, &points, count), "do not vary");
    }
    Ok(())
}

#[test]
fn kmeans_ends_with_an_indefinite_kernel() {
    let cosine = kernel::from_fn(|x: &[f64], z: &[f64]| (x[0] - z[0]).hypot(x[1] - z[1]).cos());
    let mut refusals = 0;
    for n in 12..40 {
        let place = |i| [1.3, 2.9].map(|rate| 4.0 * (rate * f64::from(i * i)).sin());
        let points = Points::from_rows((0..n).map(place)).unwrap();
        let settings = KMeans::new(cosine.clone(), 3);
        match settings.fit(&points) {
            Ok(found) => assert!(found.inertias().is_sorted_by(|a, b| a + 1e-6 >= *b)),
            indefinite => {
                refused(indefinite, "not positive definite");
                // Small weights make the rise of the inertia small, and no more forgivable.
                let light = vec![2f64.powi(-80); points.len()];
                refused(settings.fit_with_weights(&points, &light), "not positive definite");
                refusals += 1;
            }
        }
    }
    assert!(refusals > 0);
}

#[test]
fn neighbours_are_told_apart_by_tiny_kernel_values_or_refused() -> Result<()> {
    let points = on_line(&[0.0, 10.0, 20.0, 30.0, 1000.0, 1010.0, 1020.0, 1030.0]);
    let fit = |gamma| SpectralClustering::new(Gaussian::new(gamma)?, 2).neighbours(3).fit(&points);
    assert_eq!(fit(1.0)?.labels, [0, 0, 0, 0, 1, 1, 1, 1]);
    refused(fit(10.0), "cannot be told from the farthest");
    Ok(())
}

/// Powers of two change no digits, so a fit or a refusal must stay what it was.
#[test]
fn kmeans_has_no_units() -> Result<()> {
    for (n, sign) in (12..24).flat_map(|n| [(n, 1.0), (n, -1.0)]) {
        let place = |i| [1.3, 2.9].map(|rate| 4.0 * (rate * f64::from(i * i)).sin());
        let points = Points::from_rows((0..n).map(place))?;
        let fit = |size: i32, weight: i32| {
            let cosine = move |x: &[f64], z: &[f64]| {
                sign * 2f64.powi(size) * (x[0] - z[0]).hypot(x[1] - z[1]).cos()
            };
            let found = KMeans::new(kernel::from_fn(cosine), 3)
                .starts(2)
                .fit_with_weights(&points, &vec![2f64.powi(weight); points.len()]);
            found.map(|it| it.labels().to_vec()).map_err(|it| std::mem::discriminant(&it))
        };
        for (size, weight) in [(-80, 0), (80, 0), (0, -80)] {
            assert_eq!(fit(size, weight), fit(0, 0));
        }
    }
    Ok(())
}

#[test]
fn the_refusals_of_pca_and_cca_have_no_units() -> Result<()> {
    let points = on_line(&[0.0, 1.0, 3.0]);
    for unit in [1e-30, 1.0, 1e30] {
        let bent = |by: f64| {
            kernel::from_fn(move |x: &[f64], z: &[f64]| {
                unit * (x[0] * z[0] - by * (x[0] * z[0]).powi(2))
            })
        };
        let cca = |by| Cca::with_lambda(bent(by), bent(0.0), unit).fit(&points, &points, 1);
        refused(Pca::new(bent(1e-3), 1).fit(&points), "not positive definite");
        refused(cca(1e-3), "not positive definite");
        // An error in the kernel's last few digits is forgiven.
        Pca::new(bent(1e-12), 1).fit(&points)?;
        cca(1e-12)?;
    }
    Ok(())
}

/// Kernel values of 0 have no rounding error to stand clear of.
#[test]
fn cca_refuses_features_that_are_all_zero() {
    let zeros = on_line(&[0.0; 3]);
    let fit = |lambda| Cca::with_lambda(Linear, Linear, lambda).fit(&zeros, &zeros, 1);
    refused(fit(0.0), "lambda must be positive");
    refused(fit(1.0), "do not vary beyond rounding");
}
