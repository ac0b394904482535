//! Support vector machines on sparse points, and many classes. Each loads only its own data, so that
//! the peak memory of a process that runs one is its own.

use crate::common::{Random, Result};
use crate::data::{Sample, label, libsvm};
use crate::tasks::{Task, ready};
use mercer::kernel::{Gaussian, Linear, OnSparse, SharedKernel};
use mercer::learn::{Confusion, Fit, Fold, OneVsOne, Predict};
use mercer::{Points, SparseVector, svm::Svm};
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;

type Rows = (Points<SparseVector>, Vec<f64>);

#[derive(Clone, Copy)]
enum Data {
    Sms,
    Adult,
    Generated,
}

/// Every machine has C = 1.
#[derive(Clone, Copy)]
enum Machine {
    Linear,
    Gaussian {
        gamma: f64,
    },
    /// The linear kernel, beside LIBLINEAR.
    Liblinear {
        has_bias: bool,
    },
}

const WORKLOADS: [(&str, Data, Machine); 5] = [
    ("sms, linear", Data::Sms, Machine::Linear),
    ("sms, Gaussian", Data::Sms, Machine::Gaussian { gamma: 1.0 }),
    (
        "sms, linear, no bias",
        Data::Sms,
        Machine::Liblinear { has_bias: false },
    ),
    (
        "adult, linear, no bias",
        Data::Adult,
        Machine::Liblinear { has_bias: false },
    ),
    (
        "Generated text, linear",
        Data::Generated,
        Machine::Liblinear { has_bias: true },
    ),
];

/// The workloads that `is_wanted` takes and whose data are at hand, each made only when it is reached.
pub fn all(
    folder: Option<&Path>,
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Result<Task>> {
    let wanted = WORKLOADS.into_iter().filter(move |it| is_wanted(it.0));
    wanted.filter_map(move |(name, data, machine)| {
        let parts = match (data, folder) {
            (Data::Sms, Some(folder)) => libsvm(&folder.join("sms.svm")).and_then(every_fifth),
            (Data::Adult, Some(folder)) => libsvm(&folder.join("a9a"))
                .and_then(|train| Ok([train, libsvm(&folder.join("a9a.t"))?])),
            (Data::Generated, None) => text(250_000, 500_000, 60).and_then(every_fifth),
            _ => return None,
        };
        Some(parts.and_then(|parts| task(name, parts, machine)))
    })
}

fn every_fifth((points, labels): Rows) -> Result<[Rows; 2]> {
    let (test, train) = (0..labels.len()).partition(|row| row % 5 == 4);
    Ok(Fold::new(train, test)?.split(&points, &labels)?)
}

/// Rows of length 1, whose words follow Zipf's law, labelled by a random linear rule and some noise.
fn text(n: usize, dimension: usize, words: usize) -> Result<Rows> {
    let mut random = Random::new(0);
    let (rule, mut rows, mut labels) = (random.normals(dimension), Vec::new(), Vec::new());
    for _ in 0..n {
        let mut indices = std::collections::BTreeSet::new();
        while indices.len() < words {
            indices.insert((dimension as f64).powf(random.uniform(0.0..=1.0)) as usize - 1);
        }
        // A rare word counts for more, as with tf-idf.
        let weights = Vec::from_iter(indices.iter().map(|&k| (k as f64 + 2.0).ln()));
        let length = weights.iter().map(|x| x * x).sum::<f64>().sqrt();
        let x = SparseVector::new(indices.into_iter().zip(weights.iter().map(|x| x / length)))?;
        labels.push(label(
            x.iter().map(|(k, x)| rule[k] * x).sum::<f64>() > 0.3 * random.normal(),
        ));
        rows.push(x);
    }
    Ok((Points::from_items(rows), labels))
}

/// The result is the test accuracy.
fn task(name: &'static str, [train, test]: [Rows; 2], machine: Machine) -> Result<Task> {
    let linear: SharedKernel<SparseVector> = Arc::new(OnSparse(Linear));
    let (peer, svm, settings) = match machine {
        Machine::Linear => (
            "linear_svm",
            Svm::with_c(linear, 1.0),
            json!({"kernel": "linear"}),
        ),
        Machine::Gaussian { gamma } => (
            "sparse_svm",
            Svm::with_c(OnSparse(Gaussian::new(gamma)?), 1.0),
            json!({"gamma": gamma}),
        ),
        Machine::Liblinear { has_bias } => (
            "liblinear",
            Svm::with_c(linear, 1.0).bias(has_bias),
            json!({"fit_intercept": has_bias}),
        ),
    };
    let both = [train.clone(), test.clone()];
    Ok(Task {
        name,
        peer: (
            peer,
            Box::new(move || {
                let mut arguments = json!({"settings": settings});
                arguments["parts"] = both.iter().map(compressed).collect();
                arguments
            }),
        ),
        work: Box::new(move || {
            let (model, (points, labels)) = (svm.fit(&train.0, &train.1)?, test.clone());
            Ok(Box::new(move || {
                Ok(Confusion::new(&labels, &model.predict(&points)?)?.accuracy())
            }))
        }),
    })
}

/// The rows as SciPy stores them.
fn compressed((points, labels): &Rows) -> Value {
    let (indices, values): (Vec<_>, Vec<_>) = points.iter().flat_map(SparseVector::iter).unzip();
    let lengths = Vec::from_iter(points.iter().map(|x| x.iter().len()));
    json!({"indices": indices, "values": values, "lengths": lengths, "y": labels})
}

pub const CLASSES: [&str; 2] = [
    "200 classes, 10000 × 10, fit",
    "200 classes, 10000 × 10, predict",
];

/// Fitting 200 classes of 50 points each, and predicting as many. Each result is the accuracy.
pub fn many_classes() -> Result<[Task; 2]> {
    let mut random = Random::new(0);
    let centres = random.normals(200 * 10);
    let mut sample = || -> Result<Sample> {
        let points = centres
            .iter()
            .cycle()
            .take(10_000 * 10)
            .map(|centre| centre + 0.5 * random.normal());
        Ok(Sample {
            points: Points::from_flat(points.collect(), 10)?,
            targets: (0..10_000).map(|row| f64::from(row % 200)).collect(),
        })
    };
    let (train, test) = (sample()?, sample()?);
    let svm = OneVsOne::new(Svm::with_c(Gaussian::new(0.1)?, 1.0));
    let model = svm.fit(&train.points, &train.targets)?;
    let accuracy = Confusion::new(&test.targets, &model.predict(&test.points)?)?.accuracy();
    let arguments = json!({"train": train, "test": test});
    let task = |name, peer, work| Task {
        name,
        peer: (peer, ready(arguments.clone())),
        work,
    };
    Ok([
        task(
            CLASSES[0],
            "fit_classes",
            Box::new(move || {
                svm.fit(&train.points, &train.targets)?;
                Ok(Box::new(move || Ok(accuracy)))
            }),
        ),
        task(
            CLASSES[1],
            "predict_classes",
            Box::new(move || {
                model.predict(&test.points)?;
                Ok(Box::new(move || Ok(accuracy)))
            }),
        ),
    ])
}
