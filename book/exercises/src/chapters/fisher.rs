//! Chapter 9: in explicit features the eigenproblem has the matrix S + λI, which is never singular.

use crate::case::Case;
use crate::compare::{Outcome, agree, well_formed};
use crate::search::{Check, Exercise, property};
use crate::show::Show;
use crate::{Matrix, Vector};

pub(crate) type Matrices = fn(&Matrix, &Vector, f64) -> (Matrix, Matrix);
pub(crate) type TopEigenpair = fn(&Matrix, &Matrix) -> (f64, Vector);

const CLASSES: [f64; 3] = [1.0, 2.0, 3.0];

pub fn exercise(matrices: Matrices, top_eigenpair: TopEigenpair) -> Exercise {
    let checks = [
        Check {
            title: "matrices: agree with explicit features",
            hints: &[
                "List the distinct labels first. What does each class add to H, and each pair to A?",
                "H subtracts the mean of a point's own class, and the classes come in no particular order.",
                "Average the columns of K over each class. Kν is the difference of two such means,\n\
                 and m classes make m(m − 1)/2 pairs.",
            ],
            needs: &[],
            points: 2..=5,
            property: property(move |case| compare_matrices(case, matrices)),
        },
        Check {
            title: "top_eigenpair: when B is invertible",
            hints: &[
                "If B were I, this would be an ordinary eigenproblem. Can a change of variable make it so?",
                "Find W with WᵀBW = I. Then α = Wu turns the problem into WᵀAW u = ρu.",
                "Divide each eigenvector of B by the root of its eigenvalue to get W.\n\
                 `symmetric_eigen` does not sort its eigenvalues.",
            ],
            needs: &[],
            points: 2..=4,
            property: property(move |case| {
                let features = case.independent_features(case.n);
                compare_eigenpair(case, features, top_eigenpair)
            }),
        },
        Check {
            title: "top_eigenpair: when B is singular",
            hints: &[
                "Which function does α stand for, if Bα = 0?",
                "It is the zero function, so leave those eigenvectors of B out of W.\n\
                 Count anything below 1e-10 times the largest eigenvalue as zero.",
            ],
            needs: &["top_eigenpair"],
            points: 2..=6,
            property: property(move |case| {
                let features = case.features();
                compare_eigenpair(case, features, top_eigenpair)
            }),
        },
    ];
    Exercise::new("fisher", checks, move || {
        crate::experiments::fisher::run(matrices, top_eigenpair)
    })
}

/// Labels with two or three classes among them.
fn labels(case: &mut Case) -> Vector {
    let mut y = case.vector_of(case.n, &CLASSES);
    if y.min() == y.max() {
        y[case.n - 1] = y[0] % 3.0 + 1.0;
    }
    y
}

fn class_mean(features: &Matrix, y: &Vector, label: f64) -> Vector {
    let members: Vec<_> = (0..y.len()).filter(|&i| y[i] == label).collect();
    features.select_rows(&members).row_mean_tr()
}

fn centred(features: &Matrix, y: &Vector) -> Matrix {
    let mut centred = features.clone();
    for (mut row, &label) in centred.row_iter_mut().zip(y) {
        row -= class_mean(features, y, label).transpose();
    }
    centred
}

/// The sum of ΔΔᵀ over the pairs of m classes, which is m times the scatter of their means.
fn between(features: &Matrix, y: &Vector) -> Matrix {
    let present = CLASSES.into_iter().filter(|c| y.as_slice().contains(c));
    let means = Vec::from_iter(present.map(|label| class_mean(features, y, label)));
    let m = means.len() as f64;
    let means = Matrix::from_columns(&means);
    let sum = means.column_sum();
    m * &means * means.transpose() - &sum * sum.transpose()
}

/// Fisher's problem in explicit features.
struct Classes {
    features: Matrix,
    y: Vector,
    lambda: f64,
    between: Matrix,
    /// S + λI.
    spread: Matrix,
}

impl Classes {
    fn new(case: &mut Case, mut features: Matrix) -> Self {
        let (y, lambda, d) = (labels(case), case.positive(), features.ncols());
        if between(&features, &y).trace() < 1e-4 {
            // Classes with one mean have no discriminant.
            features[(0, 0)] += 1.0;
        }
        let (between, within) = (between(&features, &y), centred(&features, &y));
        let spread = within.tr_mul(&within) + lambda * Matrix::identity(d, d);
        Self {
            features,
            y,
            lambda,
            between,
            spread,
        }
    }

    /// A = Z(ΣΔΔᵀ)Zᵀ and B = Z(S + λI)Zᵀ.
    fn matrices(&self) -> (Matrix, Matrix) {
        let z = &self.features;
        (
            z * &self.between * z.transpose(),
            z * &self.spread * z.transpose(),
        )
    }
}

fn compare_matrices(case: &mut Case, matrices: Matrices) -> Outcome {
    let features = case.features();
    let classes = Classes::new(case, features);
    let gram = case.gram(&classes.features);
    case.given("y", &classes.y);
    case.given("lambda", classes.lambda);
    let (expected, got) = (
        classes.matrices(),
        matrices(&gram, &classes.y, classes.lambda),
    );
    agree("A", &expected.0, &got.0)?;
    agree("B", &expected.1, &got.1)
}

fn compare_eigenpair(case: &mut Case, features: Matrix, top_eigenpair: TopEigenpair) -> Outcome {
    let classes = Classes::new(case, features);
    let (a, b) = classes.matrices();
    case.given("a", &a);
    case.given("b", &b);
    let (got_rho, alpha) = top_eigenpair(&a, &b);
    let factor = classes.spread.cholesky().unwrap().unpack();
    let whiten = factor.try_inverse().unwrap();
    let whitened = &whiten * classes.between * whiten.transpose();
    let rho = whitened.symmetric_eigenvalues().max();
    agree("ρ", &rho, &got_rho)?;
    well_formed("α", case.n, &alpha)?;
    agree(
        &format!("αᵀBα, for your α = {}", alpha.show()),
        &1.0,
        &alpha.dot(&(&b * &alpha)),
    )?;
    // The largest eigenvalue may be repeated, so any α that solves the equation will do.
    let (expected, got): (Vector, Vector) = (rho * b * &alpha, a * &alpha);
    agree("Aα, which should be ρBα", &expected, &got)
}
