//! The calls to the chapters' modules: each fits one function.

use std::ops::ControlFlow;

use super::{
    Error, Event, Method, Observer, Settings,
    parameters::{Parameter, Values},
    predictor::{Function, KernelChoice},
};
use crate::{
    Points, RkhsFunction,
    duality::Certificate,
    fisher::Fisher,
    nystrom,
    ridge::Ridge,
    smo::{Progress, Solver},
    svm::Svm,
    svr::Svr,
};

/// How long the solver may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    Full,
    /// A search passes over a setting that converges slowly.
    Trial,
}

/// One fitted function. Its centres are indices into the points that it was given.
pub(super) type Part = (Function, Option<Certificate>);

/// One setting of one method.
pub(super) struct Machine<'a> {
    pub settings: &'a Settings,
    pub method: Method,
    pub kernel: KernelChoice,
    pub values: &'a Values,
    pub effort: Effort,
}

impl Machine<'_> {
    /// The function, and the points that its centres are taken from.
    pub fn regress(
        &self,
        points: &Points,
        targets: &[f64],
        observe: Observer,
    ) -> Result<(Points, Part), Error> {
        let (kernel, has_bias) = (self.kernel.build()?, !self.settings.no_bias);
        if self.method == Method::Svr {
            let svr = Svr::with_c(
                kernel,
                self.values[&Parameter::C],
                self.values[&Parameter::Epsilon],
            );
            let svr = svr.bias(has_bias).solver(self.solver(points));
            let model = svr.fit_observed(points, targets, reporter(observe))?;
            let function = function(
                model.function(),
                model.bias(),
                model.support().iter().copied(),
            );
            return Ok((points.clone(), (function, Some(*model.certificate()))));
        }
        let mut ridge = Ridge::with_lambda(kernel, self.values[&Parameter::Lambda]).bias(has_bias);
        if let Some(count) = self.settings.landmarks {
            // A fold has fewer rows than the whole.
            let count = count.min(points.len());
            ridge = ridge.landmarks(nystrom::uniform_landmarks(
                points,
                count,
                self.settings.seed,
            )?);
        }
        let model = ridge.fit(points, targets)?;
        Ok((
            model.function().centres().clone(),
            (function(model.function(), model.bias(), 0..), None),
        ))
    }

    pub fn classify(
        &self,
        points: &Points,
        labels: &[f64],
        [negative, positive]: [f64; 2],
        observe: Observer,
    ) -> Result<Part, Error> {
        let kernel = self.kernel.build()?;
        if self.method == Method::Fisher {
            let model =
                Fisher::with_lambda(kernel, self.values[&Parameter::Lambda]).fit(points, labels)?;
            return Ok((function(model.function(), model.bias(), 0..), None));
        }
        let model = Svm::with_c(kernel, self.values[&Parameter::C])
            .bias(!self.settings.no_bias)
            .class_weights(negative, positive)
            .solver(self.solver(points))
            .fit_observed(points, labels, reporter(observe))?;
        let function = function(
            model.function(),
            model.bias(),
            model.support().iter().copied(),
        );
        Ok((function, Some(*model.certificate())))
    }

    fn solver(&self, points: &Points) -> Solver {
        let solver = Solver::new().tolerance(self.values[&Parameter::Tol]);
        match self.effort {
            Effort::Full => solver,
            Effort::Trial => solver.max_iterations(20_000 + 50 * points.len()),
        }
    }
}

fn function(expansion: &RkhsFunction, bias: f64, centres: impl Iterator<Item = usize>) -> Function {
    let coefficients = expansion.coefficients().as_slice().to_vec();
    Function {
        bias,
        centres: centres.take(coefficients.len()).collect(),
        coefficients,
    }
}

fn reporter(observe: Observer) -> impl FnMut(&Progress) -> ControlFlow<()> {
    move |&Progress {
              iterations,
              violation,
              ..
          }| {
        observe(Event::Progress(&format!(
            "iteration {iterations}, KKT violation {violation:.1e}"
        )));
        ControlFlow::Continue(())
    }
}
