//! The command's models, one to a file. Whatever else the pipeline does follows from these.

mod fisher;
mod ridge;
mod svm;
mod svr;

use std::ops::ControlFlow;

use super::parameters::{Extra, Parameter, Values};
use super::{Event, Observer, Settings, store::format};
use crate::kernel::SharedKernel;
use crate::learn::{Decide, Expansion, Fit, Sample};
use crate::smo::{Progress, Solver};
use crate::{Points, Result};

described! {
    /// The model to fit.
    ///
    /// In the book: [Models](../../../book/your-data.html#models).
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Method: MethodDescription {
        /// Support vector machine: predicts a class.
        Svm => svm::SVM,
        /// Support vector regression: predicts a number.
        Svr => svr::SVR,
        /// Kernel ridge regression: predicts a number.
        Ridge => ridge::RIDGE,
        /// Kernel Fisher discriminant: predicts a class.
        Fisher => fisher::FISHER,
    }
}

/// All that the pipeline knows of a model.
pub(crate) struct MethodDescription {
    name: &'static str,
    aliases: &'static [&'static str],
    about: &'static str,
    /// Whether the targets are classes. The method is then fitted to each pair, as −1 and +1.
    pub classifies: bool,
    pub parameters: &'static [Parameter],
    pub extras: &'static [Extra],
    pub saved_as: format::Method,
    /// If these settings factor a matrix with a row for each point, the way out when it is too large.
    pub if_too_large: fn(&Settings) -> Option<&'static str>,
    /// The warning for a model with no support vector.
    pub if_constant: Option<&'static str>,
    /// For a model that takes C where its chapter has λ, the C for a λ and a number of rows.
    pub c_of_lambda: Option<fn(f64, f64) -> f64>,
    /// Whether a plot shows where f = ±1.
    #[cfg_attr(not(feature = "plot"), expect(dead_code))]
    pub has_margin: bool,
    /// Fits one function. One that did not converge is no error here: its certificate says so.
    fit: fn(&Job, &Sample) -> Result<Box<dyn Decide>>,
}

/// The chapter's model that a method fits.
pub trait FittedBy: Decide {
    const METHOD: Method;
}

impl Method {
    /// Whether this model has an option, such as `-c` or `--landmarks`, that not all models have.
    pub fn takes(self, option: &str) -> bool {
        self.options().any(|own| own == option)
    }

    /// What other libraries call it.
    pub fn aliases(self) -> &'static [&'static str] {
        self.description().aliases
    }

    pub(crate) fn options(self) -> impl Iterator<Item = &'static str> {
        let description = self.description();
        (description.parameters.iter().map(|it| it.option()))
            .chain(description.extras.iter().map(|it| it.option()))
    }

    pub(crate) fn classifies(self) -> bool {
        self.description().classifies
    }
}

/// How long the solver may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    Full,
    /// A search passes over a setting that converges slowly.
    Trial,
}

/// One method with a value for each of its parameters.
#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub method: Method,
    pub settings: &'a Settings,
    pub values: &'a Values,
    pub kernel: SharedKernel,
    pub effort: Effort,
    pub observe: Observer<'a>,
}

impl Job<'_> {
    fn solver(&self, rows: usize) -> Solver {
        let solver = Solver::new().tolerance(self.values[&Parameter::Tol]);
        match self.effort {
            Effort::Full => solver,
            Effort::Trial => solver.max_iterations(20_000 + 50 * rows),
        }
    }

    fn report(&self, progress: &Progress) -> ControlFlow<()> {
        let (steps, violation) = (progress.iterations, progress.violation);
        let text = format!("iteration {steps}, KKT violation {violation:.1e}");
        (self.observe)(Event::Progress(&text));
        ControlFlow::Continue(())
    }

    fn report_share(&self, done: f64) {
        let text = format!("solving, {:.0}% done", 100.0 * done);
        (self.observe)(Event::Progress(&text));
    }

    fn run(&self, sample: &Sample) -> Result<Expansion> {
        let model = (self.method.description().fit)(self, sample)?;
        Ok(model.expansion().expect("a method's model is an expansion"))
    }
}

impl Fit for Job<'_> {
    type Model = Expansion;

    fn fit(&self, points: &Points, targets: &[f64]) -> Result<Expansion> {
        self.run(&Sample::new(points, targets)?)
    }

    fn fit_weighted(&self, points: &Points, targets: &[f64], weights: &[f64]) -> Result<Expansion> {
        self.run(&Sample::new(points, targets)?.weighted(weights)?)
    }
}
