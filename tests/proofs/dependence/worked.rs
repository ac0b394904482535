//! The numbers of the text, the penguins against hyppo and dcor, and bad input.

use crate::support::{recorded::recorded, refusal::refused, *};
use mercer::dependence::{Hsic, Stein};
use mercer::kernel::{Distance, Gaussian, Linear, Matern, Polynomial};
use mercer::{Kernel, Points, Result};

#[test]
fn dependence_with_a_pencil() -> Check {
    let (xs, ys) = (on_line(&[-1.0, 0.0, 1.0]), on_line(&[1.0, 0.0, 1.0]));
    agree(Hsic::new(Linear, &xs, Linear, &ys)?.biased(), 0.0, 1e-16)?;
    let hsic = Hsic::new(Polynomial::new(2, 1.0, 1.0)?, &xs, Linear, &ys)?.clone();
    assert!(format!("{hsic:?}").starts_with("Hsic { biased: 0.049"));
    agree(hsic.biased(), 4.0 / 81.0, 1e-16)?;
    // A third of the shuffles tie with the observed one, and the rest exceed it.
    agree(hsic.permutation_test(99, 0)?.p_value(), 1.0, 0.0)?;
    agree(Stein::new(Gaussian::new(0.5)?, |x| vec![-x[0]]).eval(&[2.0], &[2.0]), 5.0, 0.0)
}

#[test]
fn hsic_matches_hyppo_and_dcor() -> Check {
    let [adelie, chinstrap, gentoo] = data::complete_penguins();
    let birds = adelie.concat(&chinstrap)?.concat(&gentoo)?;
    let column = |j: usize| Points::from_scalars(birds.iter().map(|bird| bird[j]));
    let (length, depth, k) = (column(0)?, column(1)?, Gaussian::new(0.5)?);
    let unbiased = |xs, ys| Hsic::new(k, xs, k, ys)?.unbiased();
    let ratio = unbiased(&length, &depth)?
        / (unbiased(&length, &length)? * unbiased(&depth, &depth)?).sqrt();
    agree(ratio, recorded("hyppo_hsic"), 1e-12)?;
    let by_distance = Hsic::new(Distance::new(1.0)?, &length, Distance::new(1.0)?, &depth)?;
    agree(
        4.0 * dvector![by_distance.biased(), by_distance.unbiased()?],
        recorded("distance_covariance"),
        1e-12,
    )
}

#[test]
fn the_tests_threshold_goes_with_the_units() -> Check {
    let threshold = |unit: f64| {
        let xs = on_line(&[0.0, unit, 3.0 * unit]);
        Ok::<_, mercer::Error>(
            Hsic::new(Linear, &xs, Linear, &xs)?.permutation_test(1, 0)?.rounding(),
        )
    };
    at_most(1e-14, threshold(1.0)?, 0.0).and(at_most(threshold(1.0)?, 1e-12, 0.0))?;
    agree(threshold(1024.0)?, 1024f64.powi(4) * threshold(1.0)?, 0.0)
}

#[test]
fn hsic_refuses_bad_samples() -> Result<()> {
    let (three, hsic) =
        (on_line(&[0.0, 1.0, 3.0]), |xs: &Points, ys: &Points| Hsic::new(Linear, xs, Linear, ys));
    refused(hsic(&three, &on_line(&[0.0, 1.0])), "must be 3, but is 2");
    refused(hsic(&on_line(&[0.0]), &on_line(&[0.0])), "points must be at least 2");
    refused(hsic(&three, &on_line(&[0.0; 3])), "see that each half varies");
    // The linear kernel centres its points. Its twin loses the differences in rounding.
    let (far, twin) =
        (on_line(&[2e6, 2e6 + 1.0, 2e6]), mercer::kernel::Polynomial::new(1, 1.0, 0.0)?);
    refused(Hsic::new(Linear, &three, twin, &far), "see that each half varies");
    assert_eq!(hsic(&three, &far)?.biased(), hsic(&three, &on_line(&[0.0, 1.0, 0.0]))?.biased());
    refused(hsic(&three, &three)?.unbiased(), "pairs must be at least 4");
    refused(hsic(&three, &three)?.permutation_test(0, 0), "from 1 to ten million");
    let many = on_line(&vec![0.0; 1 << 20]);
    refused(hsic(&many, &many), "1048576 × 2097152");
    Ok(())
}

#[test]
fn steins_kernel_refuses_a_bad_score_or_kernel() -> Result<()> {
    let (k, points) = (Gaussian::new(1.0)?, on_line(&[0.0, 1.0]));
    refused(Stein::new(k, |_| vec![0.0; 2]).discrepancy(&points), "entries of the score must be 1");
    refused(
        Stein::new(k, |x| vec![1.0 / x[0]]).discrepancy(&points),
        "score at index 0 must be finite",
    );
    refused(
        Stein::new(Matern::new(0.5, 1.0)?, |x| vec![-x[0]]).discrepancy(&points),
        "two derivatives",
    );
    let stein = Stein::new(k, |x| vec![-x[0]]);
    assert!(format!("{stein:?}").starts_with("Stein(Gaussian"));
    refused(stein.discrepancy(&on_line(&[0.0])), "at least 2");
    refused(stein.discrepancy(&points)?.bootstrap_test(0, 0), "from 1 to ten million");
    Ok(())
}

#[test]
fn the_test_finds_dependence_far_from_the_origin() -> Check {
    let wave = |rate: f64| DVector::from_fn(400, |i, _| (rate * (i * i) as f64).sin());
    let (xs, ys) = (wave(1.0), on_line((0.3 * wave(1.0) + wave(2.0)).as_slice()));
    let far = Hsic::new(Linear, &on_line(xs.add_scalar(3e5).as_slice()), Linear, &ys)?;
    agree(far.permutation_test(99, 0)?.p_value(), 0.01, 0.0)
}

#[test]
fn the_bootstraps_threshold_goes_with_the_units() -> Check {
    let threshold = |unit: f64, n: usize| {
        let stein = Stein::new(Gaussian::new(0.5 / (unit * unit))?, |_| vec![0.0]);
        let discrepancy = stein.discrepancy(&on_line(&vec![unit; n]))?;
        Ok::<_, mercer::Error>(discrepancy.bootstrap_test(1, 0)?.rounding())
    };
    // Every kernel value is 1/unit², and a sum of more of them has more error.
    agree(threshold(1.0 / 1024.0, 2)?, 1024f64.powi(2) * threshold(1.0, 2)?, 0.0)?;
    at_most(rounding(64, 1.0), threshold(1.0, 64)?, 0.0)
}
