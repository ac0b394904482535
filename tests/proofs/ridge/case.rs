//! A case is a small regression problem. The crate sees only the kernel. The second route writes
//! out the features, and solves an ordinary least-squares problem in them by QR.

use crate::support::{space::Space, span::Span, *};
use mercer::ridge::Ridge;
use mercer::{Points, Result, RkhsFunction, kernel};

pub struct Case {
    pub space: Space,
    pub points: Points,
    pub y: DVector<f64>,
    pub lambda: f64,
    /// More points, to serve as landmarks or as the centres of a trial function.
    pub others: Points,
}

impl Case {
    /// From `fewest` to 8 points, often more than there are features and often fewer.
    pub fn draw(fewest: usize) -> Self {
        let (formula, n, d) = (Formula::draw(0.5..=2.0), count(fewest..=8), count(1..=4));
        let points = given("the points xᵢ", formula.points(n, d));
        let (y, lambda) = (given("y", vector(n)), given("λ", scale(1e-2..=1e2)));
        let others = formula.points(count(1..=4), d);
        Self { space: Space::new(formula, &[&points, &others]), points, y, lambda, others }
    }

    /// For the controls: three points and two others, under ⟨x, z⟩².
    pub fn fixed() -> Self {
        let points = Points::from_rows([[1.0, 0.0], [0.0, 1.0], [1.0, -1.0]]).unwrap();
        let others = Points::from_rows([[1.0, 1.0], [2.0, 0.0]]).unwrap();
        let space = Space::new(Formula::Quadratic, &[&points]);
        Self { space, points, y: dvector![1.0, 2.0, 4.0], lambda: 0.5, others }
    }

    /// A function that has nothing to do with the data, and is seldom in their span.
    pub fn trial(&self, name: &str) -> RkhsFunction {
        given(name, self.space.function(&self.others, vector(self.others.len())))
    }

    pub fn phi(&self) -> DMatrix<f64> {
        self.space.phi(&self.points)
    }

    /// The crate's K.
    pub fn gram(&self) -> Result<DMatrix<f64>> {
        kernel::gram(&self.space.kernel, &self.points)
    }

    /// J, summed term by term in the explicit features.
    pub fn objective(&self, w: &DVector<f64>) -> f64 {
        (&self.y - self.phi().tr_mul(w)).norm_squared() + self.lambda * w.norm_squared()
    }

    /// The crate's settings.
    pub fn ridge(&self, has_bias: bool) -> Ridge {
        Ridge::with_lambda(self.space.kernel.clone(), self.lambda).bias(has_bias)
    }

    /// The span of the other points' features.
    pub fn span(&self) -> Span {
        Span::new(&self.space.phi(&self.others))
    }

    /// A bound on the condition number κ of K + λI.
    pub fn condition(&self) -> f64 {
        1.0 + self.phi().norm_squared() / self.lambda
    }

    /// The error allowed in the residuals λα, which are at most ‖y‖: roundings, magnified by κ.
    pub fn residual_error(&self) -> f64 {
        rounding(64, self.condition() * self.y.norm())
    }

    /// The error allowed in f = Φα. Φ(K + λI)⁻¹ has a norm below 1/√λ.
    pub fn function_error(&self) -> f64 {
        self.residual_error() / self.lambda.sqrt()
    }

    /// The error allowed in a prediction, or in b. Each φ(xᵢ) is shorter than √(κλ).
    pub fn value_error(&self) -> f64 {
        self.residual_error() * self.condition().sqrt()
    }
}

/// The w and b that minimise ‖y − Φᵀw − b𝟏‖² + λ‖w‖². The penalty is √λ I under the rows of data.
pub fn least_squares(
    phi: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
    has_bias: bool,
) -> (DVector<f64>, f64) {
    let (features, n) = phi.shape();
    let mut design = DMatrix::zeros(n + features, features + 1);
    design.view_mut((0, 0), (n, features)).tr_copy_from(phi);
    design.rows_mut(n, features).fill_diagonal(lambda.sqrt());
    design.view_mut((0, features), (n, 1)).fill(1.0);
    let qr = design.columns(0, features + usize::from(has_bias)).qr();
    let right = qr.q().rows(0, n).tr_mul(y);
    let solution = qr.r().solve_upper_triangular(&right).unwrap();
    let bias = if has_bias { solution[features] } else { 0.0 };
    (solution.rows(0, features).into(), bias)
}
