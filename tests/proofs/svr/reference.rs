//! The penguins' masses, against scikit-learn's answers in `tests/reference/svr.json`.

use crate::support::*;
use mercer::Points;
use mercer::kernel::Gaussian;
use mercer::smo::Solver;
use mercer::svr::{Svr, SvrModel};
use serde_json::Value;

/// scikit-learn keeps its kernel values in single precision, which limits how closely it can be matched.
const PREDICTION: f64 = 1e-5;

fn runs() -> Vec<Value> {
    serde_json::from_str(include_str!("../../reference/svr.json")).unwrap()
}

fn settings(run: &Value) -> [f64; 3] {
    ["gamma", "cost", "epsilon"].map(|key| run[key].as_f64().unwrap())
}

fn fit(svr: Svr) -> mercer::Result<SvrModel> {
    let (train, _) = data::masses();
    svr.solver(Solver::new().tolerance(1e-9)).fit(&Points::from_rows(train.points)?, &train.targets)
}

fn predicts_alike(model: &SvrModel, run: &Value) -> Check {
    let expected: Vec<f64> = serde_json::from_value(run["predictions"].clone()).unwrap();
    let (_, test) = data::masses();
    agree(model.predict(&Points::from_rows(test.points)?)?, DVector::from(expected), PREDICTION)
}

#[test]
fn predictions_objectives_and_support_vectors_match() -> Check {
    for run in runs() {
        let [gamma, c, epsilon] = settings(&run);
        let model = fit(Svr::with_mean_loss(Gaussian::new(gamma)?, c, epsilon))?;
        predicts_alike(&model, &run)?;
        let objective = run["objective"].as_f64().unwrap();
        agree(model.certificate().primal, objective, 1e-6 * objective)?;
        assert_eq!(Value::from(model.support()), run["support"]);
        // scikit-learn's `dual_coef_` has the sign of α* − α.
        let (alpha, alpha_star) = model.multipliers();
        for (&i, theirs) in model.support().iter().zip(run["dual_coef"].as_array().unwrap()) {
            assert_eq!(alpha_star[i] > alpha[i], theirs.as_f64().unwrap() > 0.0);
        }
    }
    Ok(())
}

#[test]
fn only_the_stated_conversions_match_scikit_learn() -> Check {
    let run = &runs()[2];
    let [gamma, c, epsilon] = settings(run);
    let matches = |kernel, c| predicts_alike(&fit(Svr::with_c(kernel, c, epsilon))?, run);
    let c_over_n = c / data::masses().0.targets.len() as f64;
    matches(Gaussian::new(gamma)?, c_over_n)?;
    assert_rejected(matches(Gaussian::new(gamma)?, c));
    assert_rejected(matches(Gaussian::new(1.0 / gamma)?, c_over_n));
    Ok(())
}
