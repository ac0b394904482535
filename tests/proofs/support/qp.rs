//! Convex quadratic programmes, solved by Clarabel: an interior-point method that shares nothing
//! with the crate's solvers.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{
    DefaultSettings, DefaultSolver, IPSolver, NonnegativeConeT, SolverStatus, ZeroConeT,
};
use nalgebra::{DMatrix, DVector};

/// Minimise ½xᵀPx + qᵀx subject to Ax ≤ b and Ex = d, for positive semidefinite P.
#[derive(Debug, Clone)]
pub struct Qp {
    p: DMatrix<f64>,
    q: DVector<f64>,
    inequalities: Vec<(Vec<f64>, f64)>,
    equalities: Vec<(Vec<f64>, f64)>,
}

/// A minimiser, with the multipliers of its inequalities.
#[derive(Debug, Clone)]
pub struct QpSolution {
    pub x: DVector<f64>,
    /// One for each inequality, in the order given. None is negative.
    pub multipliers: DVector<f64>,
    pub objective: f64,
    /// A bound on the error of `objective`. That of `x` can be as large as its square root.
    pub accuracy: f64,
}

impl Qp {
    /// Clarabel is asked for a hundredth of this relative gap and residual, and must reach this.
    const ACCURACY: f64 = 1e-9;

    /// The problem with no constraints yet.
    pub fn minimise(p: DMatrix<f64>, q: DVector<f64>) -> Self {
        Self { p, q, inequalities: Vec::new(), equalities: Vec::new() }
    }

    /// Adds the constraints Ax ≤ b.
    pub fn at_most(mut self, a: &DMatrix<f64>, b: &DVector<f64>) -> Self {
        self.inequalities.extend(rows(a, b));
        self
    }

    /// Adds the constraints Ex = d.
    pub fn equal(mut self, e: &DMatrix<f64>, d: &DVector<f64>) -> Self {
        self.equalities.extend(rows(e, d));
        self
    }

    /// Adds the constraints x ≤ `upper`, and then x ≥ `lower`.
    pub fn within(self, lower: &DVector<f64>, upper: &DVector<f64>) -> Self {
        let identity = DMatrix::identity(self.q.len(), self.q.len());
        self.at_most(&identity, upper).at_most(&-identity, &-lower)
    }

    /// Panics if there is no minimiser, or if Clarabel cannot find it.
    #[track_caller]
    pub fn solve(&self) -> QpSolution {
        super::uses_a_solver();
        // Long steps now and then make Clarabel cycle on a degenerate problem; short ones are slow.
        let solution = [0.99, 0.8, 0.5].into_iter().find_map(|s| self.attempt(s));
        solution.expect("Clarabel should solve this problem")
    }

    fn attempt(&self, max_step_fraction: f64) -> Option<QpSolution> {
        let constraints = || self.equalities.iter().chain(&self.inequalities);
        let b: Vec<f64> = constraints().map(|(_, bound)| *bound).collect();
        let a = match b.len() {
            0 => CscMatrix::zeros((0, self.q.len())),
            _ => CscMatrix::from(constraints().map(|(row, _)| row)),
        };
        let p = CscMatrix::from(self.p.upper_triangle().row_iter().map(|row| row.into_iter()));
        let (equalities, inequalities) = (self.equalities.len(), self.inequalities.len());
        let cones = [ZeroConeT(equalities), NonnegativeConeT(inequalities)];
        let settings = DefaultSettings {
            verbose: false,
            max_step_fraction,
            tol_gap_abs: Self::ACCURACY / 100.0,
            tol_gap_rel: Self::ACCURACY / 100.0,
            tol_feas: Self::ACCURACY / 100.0,
            reduced_tol_gap_abs: Self::ACCURACY,
            reduced_tol_gap_rel: Self::ACCURACY,
            reduced_tol_feas: Self::ACCURACY,
            ..DefaultSettings::default()
        };
        let mut solver = DefaultSolver::new(&p, self.q.as_slice(), &a, &b, &cones, settings)
            .expect("the sizes agree");
        solver.solve();
        let found = solver.solution;
        let solved = [SolverStatus::Solved, SolverStatus::AlmostSolved];
        solved.contains(&found.status).then(|| QpSolution {
            x: found.x.into(),
            multipliers: DVector::from_column_slice(&found.z[equalities..]),
            objective: found.obj_val,
            accuracy: Self::ACCURACY * (1.0 + found.obj_val.abs()),
        })
    }
}

fn rows(matrix: &DMatrix<f64>, bounds: &DVector<f64>) -> Vec<(Vec<f64>, f64)> {
    assert_eq!(matrix.nrows(), bounds.len(), "each row needs one bound");
    let rows = matrix.row_iter().map(|row| row.iter().copied().collect());
    rows.zip(bounds.iter().copied()).collect()
}

/// The nearest point to (2, 2, 2) with x₁ ≤ 1, x₂ ≥ 0 and x₃ = 5.
#[test]
fn clarabel_gives_the_multipliers_their_stated_signs() -> super::Check {
    use super::{agree, dmatrix, dvector};
    let found = Qp::minimise(DMatrix::identity(3, 3), DVector::repeat(3, -2.0))
        .at_most(&dmatrix![1.0, 0.0, 0.0; 0.0, -1.0, 0.0], &dvector![1.0, 0.0])
        .equal(&dmatrix![0.0, 0.0, 1.0], &dvector![5.0])
        .solve();
    agree(found.objective, -1.0, found.accuracy)?;
    agree(found.x, dvector![1.0, 2.0, 5.0], found.accuracy)?;
    agree(found.multipliers, dvector![1.0, 0.0], found.accuracy)
}
