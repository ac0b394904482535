//! Calling the chapter's model: once for a regression, and once for each pair of classes.

use std::ops::ControlFlow;

use super::{
    ClassWeight, Error, Event, KernelName, Log, Method, Observer, Settings, jobs,
    levels::Levels,
    parameters::{Parameter, Values},
    predictor::{Function, KernelChoice, Predictor, pairs},
    scaling::Scaling,
    schema::Schema,
    targets::Targets,
    words::short,
};
use crate::{
    Points, RkhsFunction,
    duality::Certificate,
    fisher::Fisher,
    linalg::Symmetric,
    memory, nystrom,
    ridge::Ridge,
    smo::{Progress, Solver},
    svm::Svm,
    svr::Svr,
};

/// Past this many rows, a Cholesky factorisation takes minutes.
const SLOW: usize = 25_000;

/// How long the solver may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    Full,
    /// A search passes over a setting that converges slowly.
    Trial,
}

/// The certificates of a model's functions, added up.
#[derive(Clone, Debug)]
pub(super) struct Solution {
    pub certificate: Certificate,
    pub support_vectors: usize,
}

/// Settings that have been checked against one table.
pub(super) struct Trainer<'a> {
    pub settings: &'a Settings,
    pub classes: Option<usize>,
    method: Method,
    numeric: Vec<usize>,
    /// The weight of each class, unless they are to be balanced.
    weights: Vec<f64>,
}

/// One fitted function. Its centres are indices into the points that it was given.
type Part = (Function, Option<Certificate>);

impl<'a> Trainer<'a> {
    pub fn new(
        settings: &'a Settings,
        method: Method,
        schema: &Schema,
        labels: Option<&Levels>,
    ) -> Result<Self, Error> {
        let weights = match (labels, &settings.class_weight) {
            (Some(labels), Some(ClassWeight::Listed(listed))) => listed_weights(listed, labels)?,
            _ => vec![1.0; labels.map_or(0, Levels::len)],
        };
        let classes = labels.map(Levels::len);
        Ok(Self {
            settings,
            classes,
            method,
            numeric: schema.numeric_coordinates(),
            weights,
        })
    }

    /// Refuses at once what could only fail later, perhaps after a long search.
    pub fn check_size(
        &self,
        points: &Points,
        targets: &Targets,
        log: &mut Log,
    ) -> Result<(), Error> {
        let rows = points.len();
        for (option, count) in [
            ("--cv", self.settings.cv),
            ("--landmarks", self.settings.landmarks),
        ] {
            if let Some(count) = count.filter(|&count| count > rows) {
                return Err(Error::out_of_range(
                    option,
                    count,
                    format!("at most the number of rows, {rows}"),
                ));
            }
        }
        let (n, remedy) = match (self.method, targets) {
            (Method::Ridge, _) if self.settings.landmarks.is_none() => (
                rows,
                "--landmarks 2000 fits by the Nyström method, in far less",
            ),
            (Method::Fisher, Targets::Classes(classes)) => (
                largest_pair(&self.members(classes)),
                "use fewer rows, or svm (only ridge takes --landmarks)",
            ),
            _ => return Ok(()),
        };
        let job = format!("exact {} on {n} rows", self.method);
        memory::ensure(Symmetric::storage(n), || job.clone(), remedy)?;
        if n > SLOW {
            let gigabytes = short(8e-9 * Symmetric::storage(n), 2);
            log.warn(format!("{job} takes minutes and {gigabytes} GB; {remedy}"));
        }
        Ok(())
    }

    /// The scaling that these rows call for, if any.
    pub fn scaling(&self, points: &Points) -> Option<Scaling> {
        self.settings
            .standardize
            .then(|| Scaling::fit(points, &self.numeric))
    }

    pub fn train(
        &self,
        values: &Values,
        points: &Points,
        targets: &Targets,
        effort: Effort,
        observe: Observer,
    ) -> Result<(Predictor, Option<Solution>), Error> {
        let kernel = KernelChoice::new(self.settings.kernel, values);
        let job = Job {
            settings: self.settings,
            method: self.method,
            kernel,
            values,
            effort,
        };
        let (pool, parts) = match targets {
            Targets::Numbers(numbers) => {
                let (pool, part) = job.regress(points, numbers, observe)?;
                (pool, vec![part])
            }
            Targets::Classes(classes) => (
                points.clone(),
                self.one_against_one(&job, points, classes, observe)?,
            ),
        };
        let (functions, certificates): (_, Vec<_>) = parts.into_iter().unzip();
        let predictor = Predictor::new(kernel, &pool, functions)?;
        let certificate = certificates.into_iter().flatten().reduce(add);
        let support_vectors = predictor.centres.len();
        let solution = certificate.map(|certificate| Solution {
            certificate,
            support_vectors,
        });
        match self.settings.kernel {
            KernelName::Linear => Ok((predictor.collapsed()?, solution)),
            _ => Ok((predictor, solution)),
        }
    }

    /// The rows of each class.
    fn members(&self, classes: &[usize]) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.weights.len()];
        classes
            .iter()
            .enumerate()
            .for_each(|(row, &class)| members[class].push(row));
        members
    }

    fn one_against_one(
        &self,
        job: &Job,
        points: &Points,
        classes: &[usize],
        observe: Observer,
    ) -> Result<Vec<Part>, Error> {
        let members = self.members(classes);
        let weight = |class: usize| match self.settings.class_weight {
            Some(ClassWeight::Balanced) => {
                classes.len() as f64 / (members.len() * members[class].len()) as f64
            }
            _ => self.weights[class],
        };
        let pairs: Vec<_> = pairs(members.len()).enumerate().collect();
        let count = pairs.len();
        let fit_pair = |(number, (negative, positive)): (usize, (usize, usize))| {
            let [has_negative, has_positive] =
                [negative, positive].map(|class| !members[class].is_empty());
            if !(has_negative && has_positive) {
                // A fold may lack a rare class, which then loses to any other.
                let bias = f64::from(has_positive) - f64::from(has_negative);
                return Ok((
                    Function {
                        bias,
                        ..Function::default()
                    },
                    None,
                ));
            }
            let mut rows = [&members[negative][..], &members[positive]].concat();
            rows.sort_unstable();
            let labels: Vec<_> = rows
                .iter()
                .map(|&row| if classes[row] == positive { 1.0 } else { -1.0 })
                .collect();
            let weights = [weight(negative), weight(positive)];
            if count == 1 {
                return job.classify(points, &labels, weights, observe);
            }
            observe(Event::Progress(&format!(
                "fitting pair {} of {count}",
                number + 1
            )));
            let (mut function, certificate) =
                job.classify(&points.select(&rows)?, &labels, weights, &|_| {})?;
            function
                .centres
                .iter_mut()
                .for_each(|centre| *centre = rows[*centre]);
            Ok((function, certificate))
        };
        jobs::map(largest_pair(&members), pairs, fit_pair)
    }
}

/// One setting of one method.
struct Job<'a> {
    settings: &'a Settings,
    method: Method,
    kernel: KernelChoice,
    values: &'a Values,
    effort: Effort,
}

impl Job<'_> {
    /// The function, and the points that its centres are taken from.
    fn regress(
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
            let svr = svr.with_bias(has_bias).solver(self.solver(points));
            let model = svr.fit_observed(points, targets, reporter(observe))?;
            let function = function(
                model.function(),
                model.bias(),
                model.support().iter().copied(),
            );
            return Ok((points.clone(), (function, Some(*model.certificate()))));
        }
        let mut ridge =
            Ridge::with_lambda(kernel, self.values[&Parameter::Lambda]).with_bias(has_bias);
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

    fn classify(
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
            .with_bias(!self.settings.no_bias)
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

/// The certificate of two independent problems taken as one.
fn add(a: Certificate, b: Certificate) -> Certificate {
    Certificate {
        status: if a.converged() { b.status } else { a.status },
        primal: a.primal + b.primal,
        dual: a.dual + b.dual,
        gap: a.gap + b.gap,
        violation: a.violation.max(b.violation),
        iterations: a.iterations + b.iterations,
    }
}

/// The rows in the two largest classes.
fn largest_pair(members: &[Vec<usize>]) -> usize {
    let size = |(a, b): (usize, usize)| members[a].len() + members[b].len();
    pairs(members.len()).map(size).max().unwrap_or(0)
}

fn listed_weights(listed: &[(String, f64)], labels: &Levels) -> Result<Vec<f64>, Error> {
    let mut weights = vec![None; labels.len()];
    for (label, weight) in listed {
        let unknown = || Error::UnknownClass {
            label: label.clone(),
            known: labels.names.clone(),
        };
        let class = labels.index(label).ok_or_else(unknown)?;
        if !(weight.is_finite() && *weight > 0.0) {
            return Err(Error::out_of_range(
                "--class-weight",
                weight,
                "finite and above zero for each class",
            ));
        }
        if weights[class].replace(*weight).is_some() {
            return Err(Error::RepeatedClass(label.clone()));
        }
    }
    Ok(weights
        .into_iter()
        .map(|weight| weight.unwrap_or(1.0))
        .collect())
}
