//! Programmes with the kernel ⟨x, z⟩², and their primal problems written out in its features.

use crate::support::*;
use mercer::duality::{Programme, Solution, Variable};
use mercer::{Points, smo::Solver};
use proptest::sample::Index;
use std::ops::ControlFlow;

/// A programme, and a feasible dual point a.
#[derive(Debug, Clone)]
pub struct Case {
    pub points: Points,
    pub variables: Vec<Variable>,
    pub has_bias: bool,
    pub a: DVector<f64>,
}

/// Minimise ½xᵀ`hessian` x + `linear`ᵀx subject to `rows` x ≤ `limits`.
pub struct Problem {
    pub hessian: DMatrix<f64>,
    pub linear: DVector<f64>,
    pub rows: DMatrix<f64>,
    pub limits: DVector<f64>,
}

impl Problem {
    pub fn solve(&self) -> QpSolution {
        Qp::minimise(self.hessian.clone(), self.linear.clone())
            .at_most(&self.rows, &self.limits)
            .solve()
    }
}

impl Case {
    /// Two points, the features 1 and 4, and a binding equality and box.
    pub fn fixed() -> Self {
        Self {
            points: on_line(&[1.0, 2.0]),
            variables: vec![
                Variable::new(0, -1.0, -0.1, 0.0),
                Variable::new(1, 1.0, 0.0, 0.1),
            ],
            has_bias: true,
            a: dvector![-0.1, 0.1],
        }
    }

    pub fn programme(&self) -> Programme {
        let programme = Programme::new(
            quadratic::kernel(),
            self.points.clone(),
            self.variables.clone(),
        );
        programme.unwrap().bias(self.has_bias)
    }

    pub fn assess(&self) -> mercer::Result<Solution> {
        self.programme().assess(self.a.as_slice())
    }

    /// The crate's best. Its certificate says how good that is.
    pub fn solve(&self) -> mercer::Result<Solution> {
        let solver = Solver::new().tolerance(1e-10);
        let solution = solver.solve_observed(&self.programme(), |_| ControlFlow::Continue(()))?;
        assert!(solution.certificate.violation < 1e-8, "{solution:?}");
        Ok(solution)
    }

    /// The features of each variable's point, one column each.
    pub fn phi(&self) -> DMatrix<f64> {
        let indices: Vec<usize> = self.variables.iter().map(|v| v.point).collect();
        quadratic::phi(&self.points).select_columns(&indices)
    }

    pub fn column(&self, entry: impl Fn(&Variable) -> f64) -> DVector<f64> {
        DVector::from_iterator(self.variables.len(), self.variables.iter().map(entry))
    }

    pub fn residuals(&self, w: &DVector<f64>, b: f64) -> DVector<f64> {
        self.column(|v| v.target - b) - self.phi().tr_mul(w)
    }

    /// The least slacks that meet the constraints.
    pub fn slacks(&self, w: &DVector<f64>, b: f64) -> DVector<f64> {
        let mut slacks = self.residuals(w, b);
        for (r, v) in slacks.iter_mut().zip(&self.variables) {
            *r *= if *r > 0.0 { v.upper } else { v.lower };
        }
        slacks
    }

    pub fn primal(&self, w: &DVector<f64>, b: f64) -> f64 {
        w.norm_squared() / 2.0 + self.slacks(w, b).sum()
    }

    /// The Lagrangian ½‖w‖² + aᵀr at w = Φa and b = 0, where it is least.
    pub fn dual(&self, a: &DVector<f64>) -> f64 {
        let w = self.phi() * a;
        w.norm_squared() / 2.0 + a.dot(&self.residuals(&w, 0.0))
    }

    /// The primal in x = (w, b, ξ), with the rows u r ≤ ξ and then l r ≤ ξ. With no bias, b is in no row.
    pub fn slack_form(&self) -> Problem {
        let (phi, (features, n)) = (self.phi(), self.phi().shape());
        let size = features + 1 + n;
        let (mut rows, mut limits) = (DMatrix::zeros(2 * n, size), DVector::zeros(2 * n));
        for (i, v) in self.variables.iter().enumerate() {
            for (row, slope) in [(i, v.upper), (n + i, v.lower)] {
                rows.view_mut((row, 0), (1, features))
                    .tr_copy_from(&(-slope * phi.column(i)));
                rows[(row, features)] = -slope * f64::from(self.has_bias);
                rows[(row, features + 1 + i)] = -1.0;
                limits[row] = -slope * v.target;
            }
        }
        Problem {
            hessian: DMatrix::from_fn(size, size, |i, j| f64::from(i == j && i < features)),
            linear: DVector::from_fn(size, |i, _| f64::from(i > features)),
            rows,
            limits,
        }
    }

    /// A bound on the rounding error of an objective, from the sizes of its terms over the whole
    /// box, for points w and b of moderate size.
    pub fn error(&self) -> f64 {
        let widths = self.column(|v| v.upper - v.lower);
        let reach = 1.0 + self.phi().amax() * widths.sum();
        let residual = self.column(|v| v.target).amax() + 4.0 * reach * (1.0 + self.phi().amax());
        rounding(8 * self.a.len() + 16, (1.0 + widths.sum()) * residual)
    }

    /// The same case with its targets moved so that a, with the bias `b`, meets the KKT conditions.
    pub fn planted(&self, b: f64) -> Self {
        let (mut planted, values) = (self.clone(), self.phi().tr_mul(&(self.phi() * &self.a)));
        for (i, v) in planted.variables.iter_mut().enumerate() {
            let side = f64::from(self.a[i] == v.upper) - f64::from(self.a[i] == v.lower);
            v.target = values[i] + b + side * v.target.abs();
        }
        planted
    }

    /// `b`, if there is a bias.
    pub fn bias(&self, b: f64) -> f64 {
        if self.has_bias { b } else { 0.0 }
    }
}

/// Up to 6 variables on up to 5 points. Bounds are often zero, and a often sits on one.
pub fn case() -> impl Strategy<Value = Case> {
    let bound = || prop_oneof![1 => Just(0.0), 1 => Just(1.0), 2 => scale(0.05..=2.0)];
    let fraction = prop_oneof![Just(0.0), Just(1.0), 0.0..1.0];
    let variable = (any::<Index>(), number(), bound(), bound(), fraction);
    let points = (1..=5usize, 1..=2usize).prop_flat_map(|(n, d)| points(n, d));
    (
        points,
        prop::collection::vec(variable, 1..=6),
        any::<bool>(),
    )
        .prop_map(|(points, drawn, has_bias)| {
            let (mut variables, mut a) = (Vec::new(), Vec::new());
            for (index, target, below, above, fraction) in drawn {
                variables.push(Variable::new(
                    index.index(points.len()),
                    target,
                    -below,
                    above,
                ));
                a.push(fraction * above - (1.0 - fraction) * below);
            }
            let a = if has_bias {
                balanced(a.into())
            } else {
                a.into()
            };
            Case {
                points,
                variables,
                has_bias,
                a,
            }
        })
}

/// Independent bounds seldom balance exactly, so `case` nearly always leaves a free variable.
/// This adds a classifier's equal bounds, and bounds that let the variables move one way or not at all.
pub fn any_case() -> impl Strategy<Value = Case> {
    let bounded_by = |bounds: fn(&Variable) -> (f64, f64)| {
        case().prop_map(move |mut case| {
            for (v, a) in case.variables.iter_mut().zip(case.a.iter_mut()) {
                (v.lower, v.upper) = bounds(v);
                *a = a.clamp(v.lower, v.upper);
            }
            if case.has_bias {
                case.a = balanced(case.a);
            }
            case
        })
    };
    prop_oneof![
        9 => case(),
        4 => bounded_by(|v| if v.target > 0.0 { (0.0, 0.125) } else { (-0.125, 0.0) }),
        1 => bounded_by(|v| (v.lower, 0.0)),
        1 => bounded_by(|v| (0.0, v.upper)),
        1 => bounded_by(|_| (0.0, 0.0)),
    ]
}

/// Shrinks the entries of the heavier sign until the sum is zero. That stays inside the box.
fn balanced(a: DVector<f64>) -> DVector<f64> {
    let (up, down) = (a.map(|a| a.max(0.0)).sum(), a.map(|a| (-a).max(0.0)).sum());
    a.map(|a| match a {
        _ if a > 0.0 && up > down => a * (down / up),
        _ if a < 0.0 && down > up => a * (up / down),
        _ => a,
    })
}
