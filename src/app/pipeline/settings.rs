//! What the user asks for. Each setting has the name of the command's option.

use super::parameters::{Extra, Parameter, Values};
use super::{Columns, Error, KernelName, Method};

/// The factor by which each class multiplies the SVM's C.
///
/// In the book: [Models](../../../book/your-data.html#models).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClassWeight {
    /// n / (k nⱼ) for a class with nⱼ of the n rows, among k classes.
    Balanced,
    /// A weight for each label listed, and 1 for the rest.
    Listed(Vec<(String, f64)>),
}

/// The settings of [`fit`](Self::fit) and [`compare`](Self::compare).
///
/// Whatever is left out gets a default, and a setting that does not apply is an error.
///
/// In the book: [Commands](../../../book/your-data.html#commands).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Settings {
    pub(crate) columns: Columns,
    pub(crate) standardize: bool,
    pub(crate) kernel: KernelName,
    pub(crate) given: Values,
    pub(crate) no_bias: bool,
    pub(crate) landmarks: Option<usize>,
    pub(crate) class_weight: Option<ClassWeight>,
    pub(crate) cv: Option<usize>,
    pub(crate) permutations: Option<usize>,
    pub(crate) biased: bool,
    pub(crate) seed: u64,
}

impl Settings {
    /// The column to predict, by name or by number from 1. The default is the last.
    pub fn target(mut self, column: &str) -> Self {
        self.columns = self.columns.target(column);
        self
    }

    /// Adds columns to predict from, as in `"mass,3,5-8"`. The default is all but the target.
    pub fn features(mut self, columns: &str) -> Self {
        self.columns = self.columns.features(columns);
        self
    }

    /// Adds columns to replace by one 0-or-1 column a category. `""` stands for every text column.
    pub fn categorical(mut self, columns: &str) -> Self {
        self.columns = self.columns.categorical(columns);
        self
    }

    /// Whether to leave out rows with a missing cell, which are otherwise an error.
    pub fn drop_missing(mut self, yes: bool) -> Self {
        self.columns = self.columns.drop_missing(yes);
        self
    }

    /// Whether to give each numeric column mean 0 and variance 1 over the rows being fitted.
    pub fn standardize(mut self, yes: bool) -> Self {
        self.standardize = yes;
        self
    }

    /// The kernel, which is Gaussian by default.
    pub fn kernel(mut self, kernel: KernelName) -> Self {
        self.kernel = kernel;
        self
    }

    /// The kernel's γ.
    pub fn gamma(self, gamma: f64) -> Self {
        self.with(Parameter::Gamma, gamma)
    }

    /// The polynomial kernel's degree.
    pub fn degree(self, degree: u32) -> Self {
        self.with(Parameter::Degree, degree.into())
    }

    /// The polynomial kernel's constant term.
    pub fn coef0(self, coef0: f64) -> Self {
        self.with(Parameter::Coef0, coef0)
    }

    /// LIBSVM's C, as in ½‖f‖² + C Σ ξᵢ, for the SVM and SVR.
    pub fn c(self, c: f64) -> Self {
        self.with(Parameter::C, c)
    }

    /// The weight of ‖f‖² beside ridge's summed squared error, or Fisher's summed scatter.
    pub fn lambda(self, lambda: f64) -> Self {
        self.with(Parameter::Lambda, lambda)
    }

    /// The half-width of SVR's tube, in the target's units.
    pub fn epsilon(self, epsilon: f64) -> Self {
        self.with(Parameter::Epsilon, epsilon)
    }

    /// The violation of the optimality conditions at which the SVM and SVR stop, as in LIBSVM.
    pub fn tol(self, tol: f64) -> Self {
        self.with(Parameter::Tol, tol)
    }

    /// Whether to leave out the constant term of the SVM, SVR or ridge.
    pub fn no_bias(mut self, yes: bool) -> Self {
        self.no_bias = yes;
        self
    }

    /// Fits ridge by the Nyström method, on this many rows drawn at random.
    pub fn landmarks(mut self, count: usize) -> Self {
        self.landmarks = Some(count);
        self
    }

    /// Makes the SVM's errors on some classes cost more than on others.
    pub fn class_weight(mut self, weight: ClassWeight) -> Self {
        self.class_weight = Some(weight);
        self
    }

    /// Chooses the settings left out by cross-validation on this many folds.
    pub fn cv(mut self, folds: usize) -> Self {
        self.cv = Some(folds);
        self
    }

    /// The number of random relabellings behind the two-sample test's p-value.
    pub fn permutations(mut self, count: usize) -> Self {
        self.permutations = Some(count);
        self
    }

    /// Whether the two-sample test reports the biased estimate of MMD², which one row is enough for.
    pub fn biased(mut self, yes: bool) -> Self {
        self.biased = yes;
        self
    }

    /// The seed of folds, landmarks and permutations. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    fn with(mut self, parameter: Parameter, value: f64) -> Self {
        self.given.insert(parameter, value);
        self
    }

    /// Refuses what is out of range, or does not apply to `method`. `None` is the two-sample test.
    pub(crate) fn check(&self, method: Option<Method>) -> Result<(), Error> {
        for (&parameter, &value) in &self.given {
            parameter.check_use(method, self.kernel)?;
            parameter.check_value(value)?;
        }
        let extras = [
            (Extra::NoBias, self.no_bias),
            (Extra::Landmarks, self.landmarks.is_some()),
            (Extra::ClassWeight, self.class_weight.is_some()),
        ];
        for (extra, _) in extras.into_iter().filter(|&(_, is_given)| is_given) {
            Error::unless_taken(extra.option(), method)?;
        }
        let (command, other) = method.map_or(("mmd", "fit"), |_| ("fit", "mmd"));
        let owners = [
            ("--cv", self.cv.is_some(), "fit"),
            ("--permutations", self.permutations.is_some(), "mmd"),
            ("--biased", self.biased, "mmd"),
        ];
        if let Some((option, ..)) = owners.iter().find(|it| it.1 && it.2 != command) {
            return Err(Error::not_for(option, method, other));
        }
        let counts = [
            ("--cv", self.cv, 2..=usize::MAX, "at least 2"),
            ("--landmarks", self.landmarks, 1..=usize::MAX, "at least 1"),
            (
                "--permutations",
                self.permutations,
                1..=10_000_000,
                "from 1 to ten million",
            ),
        ];
        for (option, count, range, words) in counts {
            if let Some(count) = count.filter(|count| !range.contains(count)) {
                return Err(Error::out_of_range(option, count, words));
            }
        }
        Ok(())
    }
}
