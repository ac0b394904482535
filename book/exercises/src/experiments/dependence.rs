//! Chapter 19: which measurements of a penguin go together, and how few features it takes to tell.

use super::{Findings, VALID, data, panel};
use crate::Matrix;
use crate::chapters::dependence::{Alignment, Hsic};
use mercer::kernel::{self, Gaussian, Linear};
use mercer::learn::Standardizer;
use mercer::nystrom::{Nystrom, greedy_landmarks};
use mercer::plot::Layer;
use mercer::{Kernel, Points, dependence};

const NAMES: [&str; 4] = ["bill length", "bill depth", "flipper length", "mass"];
const GAMMA: f64 = 1.0;
const MOST_FEATURES: usize = 12;

pub fn run(hsic: Hsic, alignment: Alignment) -> Findings {
    let (mut findings, columns) = (Findings::default(), [0, 1, 2, 3].map(measurement));
    let gaussian = Gaussian::new(GAMMA).expect(VALID);
    let kinds = [grams(&Linear, &columns), grams(&gaussian, &columns)];
    let n = columns[0].len();
    findings.say(format!(
        "For the measurements of {n} penguins, your alignments are"
    ));
    findings.say("  linear  Gaussian");
    for (i, j) in (0..4).flat_map(|i| (i + 1..4).map(move |j| (i, j))) {
        let [linear, curved] = kinds
            .each_ref()
            .map(|grams| alignment(&grams[i], &grams[j]));
        let (first, second) = (NAMES[i], NAMES[j]);
        findings.say(format!(
            "{linear:8.2}{curved:10.2}  {first} against {second}"
        ));
    }
    findings.say("The linear one is near the squared correlation, and misses the bills' clusters.");
    let [lengths, depths, ..] = &columns;
    let bills = lengths.iter().zip(depths.iter()).map(|(x, y)| (x[0], y[0]));
    let chart = panel("The bills, standardised", NAMES[0], NAMES[1]);
    findings.draw("bills", chart.layer(Layer::scatter(bills).size(0.5)));
    from_few_features(&mut findings, hsic, gaussian, [lengths, depths]);
    findings
}

/// One measurement of every penguin, standardised.
fn measurement(j: usize) -> Points {
    let raw = Points::from_scalars(data::penguins().iter().map(|bird| bird.measurements()[j]));
    let standardised = raw.and_then(|raw| Standardizer::fit(&raw)?.apply(&raw));
    standardised.expect(VALID)
}

fn grams(kernel: &impl Kernel, columns: &[Points; 4]) -> [Matrix; 4] {
    columns
        .each_ref()
        .map(|column| kernel::gram(kernel, column).expect(VALID))
}

fn from_few_features(
    findings: &mut Findings,
    hsic: Hsic,
    kernel: Gaussian,
    [xs, ys]: [&Points; 2],
) {
    let features = |points, m| {
        let landmarks = greedy_landmarks(&kernel, points, m)?;
        Nystrom::new(kernel, &landmarks)?.features(points)
    };
    let estimate = |m| {
        hsic(
            &features(xs, m).expect(VALID),
            &features(ys, m).expect(VALID),
        )
    };
    let exact = dependence::Hsic::new(kernel, xs, kernel, ys)
        .expect(VALID)
        .biased();
    findings.say(format!(
        "For the bills, the two {0} × {0} Gaussian Gram matrices give",
        xs.len()
    ));
    findings.say(format!(
        "HSIC = {exact:.5}, and your `hsic` gives {:.5} from {MOST_FEATURES} Nyström features of each half.",
        estimate(MOST_FEATURES)
    ));
    let curve = Layer::line((1..=MOST_FEATURES).map(|m| (m as f64, estimate(m))));
    let chart = panel("HSIC in linear time", "features of each half", "HSIC")
        .layer(Layer::horizontal(exact).label("exact"))
        .layer(curve.label("yours"));
    findings.draw("features", chart);
}
