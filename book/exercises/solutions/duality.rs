use mercer_exercises::Vector;
use mercer_exercises::duality::{Kkt, Problem};

const TOLERANCE: f64 = 1e-9;

pub fn check(problem: &Problem, w: &Vector, alpha: &Vector, tau: f64) -> Kkt {
    let g = &problem.a * w - &problem.u;
    let h = w.sum() - problem.total;
    let gradient = (w - &problem.t + problem.a.transpose() * alpha).add_scalar(tau);
    Kkt {
        primal_feasibility: g.max() <= TOLERANCE && h.abs() <= TOLERANCE,
        dual_feasibility: alpha.min() >= -TOLERANCE,
        complementary_slackness: alpha.component_mul(&g).amax() <= TOLERANCE,
        stationarity: gradient.amax() <= TOLERANCE,
    }
}
