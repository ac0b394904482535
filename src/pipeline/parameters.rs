//! The numeric settings: where each applies, its range, its default and the values a search tries.

use std::collections::BTreeMap;

use super::{Error, KernelName, Method, Settings, scaling::Moments, words::round};
use crate::Points;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Parameter {
    Gamma,
    Degree,
    Coef0,
    C,
    Lambda,
    Epsilon,
    Tol,
}

use Parameter::{C, Coef0, Degree, Epsilon, Gamma, Lambda, Tol};

pub(super) type Values = BTreeMap<Parameter, f64>;

const HIGHEST_DEGREE: f64 = 100.0;

impl Parameter {
    const ALL: [Self; 7] = [Gamma, Degree, Coef0, C, Lambda, Epsilon, Tol];

    pub fn option(self) -> &'static str {
        match self {
            Gamma => "--gamma",
            Degree => "--degree",
            Coef0 => "--coef0",
            C => "-c",
            Lambda => "--lambda",
            Epsilon => "--epsilon",
            Tol => "--tol",
        }
    }

    pub fn name(self) -> &'static str {
        self.option().trim_start_matches('-')
    }

    pub fn check_use(self, method: Option<Method>, kernel: KernelName) -> Result<(), Error> {
        use {KernelName::*, Method::*};
        let this_kernel = format!("the {kernel} kernel");
        let users = match (self, method, kernel) {
            (Gamma, _, Linear) => Err("the other kernels"),
            (Degree | Coef0, _, Gaussian | Laplace | Linear) => Err("--kernel polynomial"),
            (Gamma | Degree | Coef0, ..)
            | (C | Tol, Some(Svm | Svr), _)
            | (Lambda, Some(Ridge | Fisher), _)
            | (Epsilon, Some(Svr), _) => return Ok(()),
            (C, ..) => Ok("svm and svr; ridge and fisher take --lambda"),
            (Lambda, ..) => Ok("ridge and fisher; svm and svr take -c"),
            (Epsilon, ..) => Ok("svr"),
            (Tol, ..) => Ok("svm and svr, whose solver iterates"),
        };
        let option = self.option();
        Err(match users {
            Ok(users) => Error::not_for(option, method, users),
            Err(users) => Error::DoesNotApply {
                option,
                to: this_kernel,
                users,
            },
        })
    }

    pub fn check_value(self, value: f64) -> Result<(), Error> {
        let (valid, range) = match self {
            Degree => ((1.0..=HIGHEST_DEGREE).contains(&value), "from 1 to 100"),
            Coef0 | Epsilon => (value >= 0.0, "a finite number, zero or above"),
            Gamma | C | Lambda | Tol => (value > 0.0, "a finite number above zero"),
        };
        if valid && value.is_finite() {
            return Ok(());
        }
        Err(Error::out_of_range(
            self.option(),
            format!("{value:?}"),
            range,
        ))
    }

    /// The value so many steps from `default`, if a search may go that far.
    /// A step up always lets the model follow the data more closely.
    pub fn stepped(self, default: f64, steps: i32) -> Option<f64> {
        let (reach, value) = match self {
            Gamma => (-8..=12, default * 3f64.powi(steps)),
            Degree => (-2..=2, default + f64::from(steps)),
            Coef0 => (0..=1, default + f64::from(steps)),
            C => (-6..=6, default * 4f64.powi(steps)),
            Lambda => (-4..=7, default / 10f64.powi(steps)),
            Epsilon => (-2..=3, default / 3f64.powi(steps)),
            Tol => (0..=0, default),
        };
        (reach.contains(&steps) && value.is_finite()).then(|| round(value, 3))
    }

    /// The steps of the coarse grid from which a search starts.
    pub fn first_steps(self, kernel: KernelName) -> &'static [i32] {
        match self {
            Gamma if kernel != KernelName::Polynomial => &[0, -2, 2, 4, 6],
            C | Lambda => &[0, 2],
            Coef0 => &[0, 1],
            _ => &[0],
        }
    }
}

impl Settings {
    /// A value for every parameter that applies. `targets` are those of a regression.
    ///
    /// Defaults have three digits, so that typing the printed value gives the same model.
    pub(super) fn with_defaults(
        &self,
        method: Option<Method>,
        points: &Points,
        targets: Option<&[f64]>,
    ) -> Result<Values, Error> {
        let targets = targets
            .map(|targets| Points::from_flat(targets.to_vec(), 1))
            .transpose()?;
        let spread = targets.map(|targets| Moments::of_columns(&targets)[0].deviation);
        let spread = spread.filter(|&spread| spread > 0.0).unwrap_or(1.0);
        let default = |parameter| match parameter {
            Gamma => default_gamma(self.kernel, points),
            Degree => 3.0,
            Coef0 => 0.0,
            C => spread,
            Lambda => 0.1,
            Epsilon => spread / 10.0,
            Tol => f64::min(1e-3, spread / 100.0),
        };
        let mut values = self.given.clone();
        for parameter in Parameter::ALL {
            if parameter.check_use(method, self.kernel).is_ok() && !values.contains_key(&parameter)
            {
                let value = round(default(parameter), 3);
                (parameter.check_value(value)).map_err(|_| Error::NoDefault(parameter.option()))?;
                values.insert(parameter, value);
            }
        }
        Ok(values)
    }
}

/// The γ that makes the kernel's argument about 1 on typical points, whatever their units.
fn default_gamma(kernel: KernelName, points: &Points) -> f64 {
    let columns = Moments::of_columns(points);
    let length = |part: fn(&Moments) -> f64| columns.iter().map(part).fold(0.0, f64::hypot);
    let (radius, power) = match kernel {
        KernelName::Polynomial => (length(|column| column.mean.hypot(column.deviation)), 2),
        KernelName::Laplace => (columns.iter().map(|column| column.deviation).sum(), 1),
        _ => (length(|column| column.deviation), 2),
    };
    // If all points are the same, so are all values of γ.
    if radius > 0.0 {
        radius.recip().powi(power)
    } else {
        1.0
    }
}
