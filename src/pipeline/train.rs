//! Fitting all the functions of a model: one for a regression, and one for each pair of classes.

use super::{
    ClassWeight, Error, Event, KernelName, Log, Method, Observer, Settings, jobs,
    levels::Levels,
    machine::{Effort, Machine, Part},
    parameters::Values,
    predictor::{Function, KernelChoice, Predictor, pairs},
    scaling::Scaling,
    schema::Schema,
    targets::Targets,
    words::short,
};
use crate::{Points, duality::Certificate, linalg::Symmetric, memory};

/// Past this many rows, a Cholesky factorisation takes minutes.
const SLOW: usize = 25_000;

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
                "--landmarks 2000 fits by the Nyström method, in far less time and memory",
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
        let machine = Machine {
            settings: self.settings,
            method: self.method,
            kernel,
            values,
            effort,
        };
        let (pool, parts) = match targets {
            Targets::Numbers(numbers) => {
                let (pool, part) = machine.regress(points, numbers, observe)?;
                (pool, vec![part])
            }
            Targets::Classes(classes) => (
                points.clone(),
                self.one_against_one(&machine, points, classes, observe)?,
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
        machine: &Machine,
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
                return machine.classify(points, &labels, weights, observe);
            }
            observe(Event::Progress(&format!(
                "fitting pair {} of {count}",
                number + 1
            )));
            let (mut function, certificate) =
                machine.classify(&points.select(&rows)?, &labels, weights, &|_| {})?;
            function
                .centres
                .iter_mut()
                .for_each(|centre| *centre = rows[*centre]);
            Ok((function, certificate))
        };
        // One pair that does not converge settles the matter, and each such pair is slow.
        let failed = |(_, certificate): &Part| certificate.is_some_and(|it| !it.converged());
        jobs::map(largest_pair(&members), pairs, fit_pair, failed)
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
