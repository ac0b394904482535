//! On columns of any size, at any distance from the origin, a direct fit is as good as its
//! certificate says, or is refused. With the linear kernel it is not refused.

use crate::support::wide::Choice;
use crate::support::*;
use mercer::fisher::Fisher;
use mercer::kernel::Linear;
use mercer::learn::Fit;
use mercer::nystrom::Nystrom;
use mercer::ridge::{LeaveOneOut, Ridge};
use mercer::{Error, Points, RoundingBound};

struct Case {
    points: Points,
    y: DVector<f64>,
    weights: Vec<f64>,
    lambda: f64,
    kernel: Choice,
    has_bias: bool,
}

/// Every column matters to the target, whatever its units. Sometimes one comes twice.
fn case() -> Case {
    let (n, d, mildness) = (count(8..=16), count(1..=4), draw(0..=3));
    let (degree, gamma) = (draw(1..=2u32), 10f64.powi(draw(-14..=0)));
    let (linear, polynomial) = (Choice::Linear, Choice::Polynomial(degree));
    let kernel = one_of(&[linear, linear, polynomial, polynomial, Choice::Gaussian(gamma)]);
    // The other kernels are mostly refused on the wildest data, which tests little.
    let size = |power: i32| 10f64.powi(power / (1 + mildness));
    let units = sample(d, || (size(draw(-3..=7)), size(draw(-2..=9))));
    let (u, has_twin) = (DMatrix::from_fn(n, d + 2, |_, _| draw(-1.0..1.0)), chance(0.5));
    let column = |j: usize| if has_twin && j == 2 { 0 } else { j };
    let x = DMatrix::from_fn(n, d, |i, j| units[column(j)].0 * u[(i, column(j))] + units[j].1);
    note("the kernel", &format!("{kernel:?}"));
    Case {
        points: given("the points", Points::from_matrix(&x).unwrap()),
        y: given("y", u.columns(0, d).column_sum() + 0.3 * u.column(d)),
        weights: u.column(d + 1).iter().map(|&it| 10f64.powf(it)).collect(),
        lambda: given("λ", 10f64.powi(draw(-9..=1) / if kernel == linear { 3 } else { 1 })),
        kernel,
        has_bias: given("an intercept", chance(0.5)),
    }
}

type Answer = mercer::Result<(DVector<f64>, RoundingBound)>;

impl Case {
    fn ridge(&self) -> Ridge {
        Ridge::with_lambda(self.kernel.kernel(), self.lambda).bias(self.has_bias)
    }

    fn fitted(&self, ridge: Ridge) -> Answer {
        let model = ridge.fit_weighted(&self.points, self.y.as_slice(), &self.weights)?;
        Ok((model.predict(&self.points)?, *model.certificate()))
    }

    fn lambdas(&self) -> Vec<f64> {
        self.weights.iter().map(|weight| self.lambda / weight).collect()
    }

    /// The answer is within its bound of `exact`, which is asked for only if there is an answer.
    fn is_honest(
        &self,
        answer: Answer,
        weights: &[f64],
        exact: impl Fn() -> DVector<f64>,
    ) -> Check {
        let (values, bound) = match answer {
            Err(Error::Inaccurate { .. } | Error::Singular { .. } | Error::SameMeans { .. })
            | Err(Error::InvalidParameter { name: "lambda", .. }) => return Ok(()),
            answer => answer?,
        };
        assert!(values.iter().all(|value| value.is_finite()));
        at_most(bound.relative(), 1e-3, 0.0)?;
        // The reference has rounding errors too, of 32 digits, which ‖K‖/λ magnifies.
        let trace = mercer::kernel::gram(&self.kernel.kernel(), &self.points)?.trace();
        let in_reference = rounding(64, f64::EPSILON * trace / self.lambda * bound.scale);
        if in_reference > bound.scale {
            // It has no digit left, and may even divide by zero.
            return Ok(());
        }
        let squares = (&values - exact()).map(|it| it * it);
        let mean = squares.dot(&DVector::from_column_slice(weights)) / weights.iter().sum::<f64>();
        let tolerance = in_reference + rounding(2, values.amax());
        verify("the error ≤ the certificate's bound", mean.sqrt(), bound.error, tolerance)
    }

    fn labels(&self) -> Vec<f64> {
        let mean = self.y.mean();
        self.y.iter().map(|y| (y - mean).signum()).collect()
    }

    fn fisher(&self) -> Answer {
        let model = Fisher::with_lambda(self.kernel.kernel(), self.lambda)
            .fit(&self.points, &self.labels())?;
        Ok((model.decision(&self.points)?, *model.certificate()))
    }

    fn left_out(&self) -> Answer {
        let path = LeaveOneOut::new(self.kernel.kernel(), &self.points, self.y.as_slice())?
            .bias(self.has_bias);
        Ok((path.residuals(self.lambda)?, path.certificate(self.lambda)?))
    }
}

#[test]
fn an_exact_fit_is_within_its_bound() {
    for_all(|| {
        let case = case();
        let gram = || case.kernel.gram(&case.points);
        let exact = || gram().ridge(case.y.as_slice(), &case.lambdas(), case.has_bias)[0].clone();
        case.is_honest(case.fitted(case.ridge()), &case.weights, exact)
    });
}

/// The span is that of the landmarks which rounding can tell apart. The linear kernel keeps all.
#[test]
fn a_fit_on_landmarks_is_within_its_bound() {
    for_all(|| {
        let (case, m) = (case(), given("m", count(1..=8)));
        let landmarks = case.points.select(&Vec::from_iter(0..m))?;
        let kept = Nystrom::new(case.kernel.kernel(), &landmarks)?.landmarks().clone();
        let kept = Vec::from_iter((0..m).filter(|&i| kept.iter().any(|z| *z == landmarks[i])));
        let gram = || match case.kernel.gram(&case.points) {
            whole if case.kernel == Choice::Linear && m >= case.points.dimension() => whole,
            whole => whole.on_landmarks(&kept),
        };
        let exact = || gram().ridge(case.y.as_slice(), &case.lambdas(), case.has_bias)[0].clone();
        case.is_honest(case.fitted(case.ridge().landmarks(landmarks.clone())), &case.weights, exact)
    });
}

#[test]
fn leave_one_out_is_within_its_bound() {
    for_all(|| {
        let case = case();
        let (n, gram) = (case.y.len(), || case.kernel.gram(&case.points));
        let exact =
            || gram().ridge(case.y.as_slice(), &vec![case.lambda; n], case.has_bias)[1].clone();
        case.is_honest(case.left_out(), &vec![1.0; n], exact)
    });
}

#[test]
fn a_discriminant_is_within_its_bound() {
    for_all(|| {
        let case = case();
        let exact = || case.kernel.gram(&case.points).fisher(&case.labels(), case.lambda);
        case.is_honest(case.fisher(), &vec![1.0; case.y.len()], exact)
    });
}

#[test]
fn the_linear_kernel_is_answered_and_the_others_are_both_answered_and_refused() {
    let cases = sample(300, case).into_iter();
    let (linear, others): (Vec<_>, Vec<_>) = cases.partition(|it| it.kernel == Choice::Linear);
    let fits: [fn(&Case) -> Answer; 3] = [|it| it.fitted(it.ridge()), Case::left_out, Case::fisher];
    for fit in fits {
        linear.iter().for_each(|case| drop(fit(case).unwrap()));
        let answered = others.iter().filter(|case| fit(case).is_ok()).count();
        assert!((others.len() / 4..others.len() * 9 / 10).contains(&answered), "{answered}");
    }
}

/// A day's timestamp in seconds, and a column of size 1. The target is a linear function of both.
fn timestamps(n: usize) -> (Points, DVector<f64>) {
    let row = |i: usize| [1.7e9 + 86400.0 * i as f64, (i as f64).sin()];
    let y = DVector::from_fn(n, |i, _| row(i)[1] + i as f64 / n as f64);
    (Points::from_rows((0..n).map(row)).unwrap(), y)
}

#[test]
fn the_linear_kernel_needs_no_gram_matrix_at_any_size() -> Check {
    let (points, y) = timestamps(200_000);
    let (ridge, landmarks) = (Ridge::with_lambda(Linear, 1e-6), points.select(&[5, 900, 70_000])?);
    for ridge in [ridge.clone(), ridge.landmarks(landmarks)] {
        let model = ridge.fit(&points, y.as_slice())?;
        // λ shrinks the slope of the sine by λ/(n/2), which is 10⁻¹¹.
        agree(model.predict(&points)?, &y, 1e-10)?;
        agree(model.function().eval(&points[7])? + model.bias(), y[7], 1e-6)?;
    }
    let path = LeaveOneOut::new(Linear, &points, y.as_slice())?;
    at_most(path.residuals(1e-6)?.amax(), 1e-10, 0.0)
}

#[test]
fn a_column_that_the_gram_matrix_drowns_is_refused_with_the_scales() -> Check {
    let (points, y) = timestamps(300);
    let ridge = Ridge::with_lambda(Choice::Polynomial(1).kernel(), 0.1);
    let landmarks = points.select(&Vec::from_iter(0..50))?;
    refusal::refused(ridge.landmarks(landmarks).fit(&points, y.as_slice()), "values reach 3.0e18");
    Ok(())
}

#[test]
fn on_mild_data_a_linear_fit_keeps_the_training_points_as_centres() -> Check {
    let points = Points::from_rows((0..400).map(|i| [f64::from(i).sin(), f64::from(i).cos()]))?;
    let y = DVector::from_iterator(400, points.iter().map(|x| 1.0 + 2.0 * x[0] - x[1]));
    for lambda in [1.0, 1e-12] {
        let model = Ridge::with_lambda(Linear, lambda).fit(&points, y.as_slice())?;
        assert_eq!(model.function().centres(), &points);
        let values = model.function().values(&points)?.add_scalar(model.bias());
        agree(values, model.predict(&points)?, 1e-6)?;
    }
    Ok(())
}
