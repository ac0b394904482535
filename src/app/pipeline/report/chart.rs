//! A picture of a model on some rows. What is drawn depends on how many features there are.

use std::ops::RangeInclusive;

use super::words::{count, short};
use crate::pipeline::{Comparison, Error, Predictions};
use crate::{
    Points,
    learn::pairs,
    plot::{Chart, Colour, Field, Layer, Marker, linspace},
};

/// More markers than this would only cover each other.
const MOST_MARKERS: usize = 2000;
/// More classes than this cannot be told apart by colour and shape.
const MOST_SERIES: usize = 10;
const GRID: usize = 120;
const BINS: usize = 40;

/// The rows to draw: those with a target or, if none has one, all of them.
struct Scene<'a> {
    predictions: &'a Predictions<'a>,
    points: Points,
    predicted: Vec<f64>,
    truth: Option<Vec<f64>>,
    /// The titles of the features, if all are numbers.
    axes: Vec<String>,
    target: String,
}

impl Predictions<'_> {
    /// The model on these rows.
    ///
    /// A classifier is drawn as its regions if it has two features, and otherwise as a histogram
    /// of f, or a confusion matrix for more than two classes. A regression is drawn as its curve
    /// if it has one feature, and otherwise against the true values.
    pub fn chart(&self) -> Result<Chart, Error> {
        let (model, truth) = (self.model, self.truth()?);
        let mut title = format!("{}, {} kernel", model.method, model.kernel().0);
        let places = match &truth {
            Some((places, truth)) => {
                let (score, rows) = (self.score_on(places, truth)?, count(places.len(), "row"));
                title += &format!(": {score} on these {rows}");
                places.clone()
            }
            None if self.points.is_empty() => return Err(Error::NothingToPlot),
            None => (0..self.points.len()).collect(),
        };
        let mut axes: Vec<_> = model
            .schema
            .numeric()
            .into_iter()
            .map(|(_, title)| title)
            .collect();
        if axes.len() != self.points.dimension() {
            axes.clear();
        }
        let scene = Scene {
            predictions: self,
            points: self.points.select(&places)?,
            predicted: places.iter().map(|&place| self.predicted[place]).collect(),
            truth: truth.map(|(_, truth)| truth),
            axes,
            target: model.schema.target_title(),
        };
        Ok(scene.draw()?.title(title))
    }
}

impl Comparison {
    /// The test's statistic against its values under relabelling.
    pub fn chart(&self) -> Chart {
        let (observed, others) = (
            self.test.statistic(),
            self.test.null_statistics().iter().copied(),
        );
        let histogram = Layer::histogram(others.clone(), span(others.chain([observed])), 2 * BINS);
        (Chart::full().title(format!("p-value {}", short(self.p_value(), 4))))
            .x_label("biased MMD²")
            .y_label("relabellings")
            .layer(histogram.label("rows relabelled"))
            .layer(
                Layer::vertical(observed)
                    .colour(Colour::Orange)
                    .size(1.0)
                    .label("as given"),
            )
    }
}

impl Scene<'_> {
    fn draw(&self) -> Result<Chart, Error> {
        let shown = self.truth.as_ref().unwrap_or(&self.predicted);
        let Some(labels) = self.predictions.model.labels() else {
            return match self.axes.len() {
                1 => self.curve(shown),
                _ => Ok(self.agreement()),
            };
        };
        let classes = |targets: &[f64]| Vec::from_iter(targets.iter().map(|&it| it as usize));
        let (shown, predicted) = (classes(shown), classes(&self.predicted));
        match (self.axes.len(), labels.len()) {
            (2, ..=MOST_SERIES) => self.regions(&shown, labels),
            (_, 2) => self.margins(&shown, labels),
            _ if self.truth.is_some() => Ok(self.confusion(&shown, &predicted, labels)),
            _ => Ok(self.counts(&predicted, labels)),
        }
    }

    /// The values of every function of the model, at points in the file's units.
    fn decisions(&self, points: &Points) -> Result<Vec<Vec<f64>>, Error> {
        Ok((self.predictions.predictor).map_values(points, <[f64]>::to_vec)?)
    }

    fn span(&self, coordinate: usize) -> RangeInclusive<f64> {
        span(self.points.iter().map(|point| point[coordinate]))
    }

    /// The legend's entry for a class. The place past the labels is for those that were not fitted.
    fn legend(&self, class: usize, labels: &[String]) -> String {
        let label = labels.get(class).map_or("another label", String::as_str);
        if self.truth.is_some() {
            label.into()
        } else {
            format!("predicted {label}")
        }
    }

    fn regions(&self, classes: &[usize], labels: &[String]) -> Result<Chart, Error> {
        let (x, y) = (self.span(0), self.span(1));
        let grid = Field::grid(x.clone(), y.clone(), GRID)
            .into_iter()
            .map(<[f64; 2]>::from);
        let decisions = self.decisions(&Points::from_rows(grid)?)?;
        let mut chart = Chart::full()
            .height(440)
            .x_label(&self.axes[0])
            .y_label(&self.axes[1]);
        for class in 0..labels.len() {
            // A class's narrowest win is positive exactly where it wins all its pairs.
            let narrowest = |values: &Vec<f64>| {
                let own = pairs(labels.len())
                    .zip(values)
                    .filter(|&((a, b), _)| a == class || b == class);
                own.map(|((_, b), &f)| if b == class { f } else { -f })
                    .fold(f64::MAX, f64::min)
            };
            let field = Field::from_values(x.clone(), y.clone(), decisions.iter().map(narrowest));
            chart = chart.layer(
                Layer::region(&field, 0.0)
                    .colour(Colour::nth(class))
                    .opacity(0.13),
            );
            if labels.len() > 2 || class == 0 {
                chart = chart.layer(Layer::contours(&field, [0.0]));
            }
            let margin = if class == 0 { "f = ±1" } else { "" };
            if labels.len() == 2 && self.predictions.model.method.description().has_margin {
                chart = chart.layer(Layer::contours(&field, [1.0]).thin().dashed().label(margin));
            }
        }
        let present = (0..=labels.len()).filter(|class| classes.contains(class));
        let markers = present.map(|class| {
            let members = self
                .points
                .iter()
                .zip(classes)
                .filter(|&(_, &other)| other == class);
            let layer = scatter(
                members.map(|(point, _)| (point[0], point[1])),
                classes.len(),
            );
            layer
                .colour(Colour::nth(class))
                .marker(Marker::nth(class))
                .label(self.legend(class, labels))
        });
        Ok(chart.layers(markers).x_range(x).y_range(y))
    }

    fn margins(&self, classes: &[usize], labels: &[String]) -> Result<Chart, Error> {
        let values = self.decisions(&self.points)?.concat();
        let range = span(values.iter().copied().chain([0.0]));
        let present = (0..=labels.len()).filter(|class| classes.contains(class));
        let histograms = present.map(|class| {
            let members = values
                .iter()
                .zip(classes)
                .filter(|&(_, &other)| other == class);
            let layer = Layer::histogram(members.map(|(&f, _)| f), range.clone(), BINS);
            layer
                .colour(Colour::nth(class))
                .label(self.legend(class, labels))
        });
        let chart = Chart::full().x_label("decision value f(x)").y_label("rows");
        Ok(chart
            .layers(histograms)
            .layer(Layer::vertical(0.0).dashed()))
    }

    fn confusion(&self, truth: &[usize], predicted: &[usize], labels: &[String]) -> Chart {
        let mut counts = vec![vec![0; labels.len()]; labels.len() + 1];
        for (&row, &column) in truth.iter().zip(predicted) {
            counts[row][column] += 1;
        }
        let rows = labels.len() + usize::from(truth.contains(&labels.len()));
        let heat = |counts: &[Vec<u32>]| {
            Layer::heat_map(rows, labels.len(), |i, j| f64::from(counts[i][j]))
        };
        let chart = if rows <= MOST_SERIES {
            let cells = (0..rows).flat_map(|i| (0..labels.len()).map(move |j| (i, j)));
            let text = |(i, j): (usize, usize)| {
                Layer::text(((j + 1) as f64, (i + 1) as f64), counts[i][j].to_string())
            };
            Chart::full()
                .height(400)
                .layer(heat(&counts).opacity(0.6))
                .layers(cells.map(text))
        } else {
            // With no room for numbers, a full diagonal would leave the errors too pale to see.
            (0..labels.len()).for_each(|class| counts[class][class] = 0);
            Chart::full()
                .height(600)
                .layer(heat(&counts).label("wrong predictions"))
        };
        let row_labels: Vec<_> = (0..rows).map(|class| self.legend(class, labels)).collect();
        (chart.x_ticks(ticks(labels)).y_ticks(ticks(&row_labels)))
            .x_label(format!("predicted {}", self.target))
            .y_label(&self.target)
    }

    fn counts(&self, predicted: &[usize], labels: &[String]) -> Chart {
        let rows_of = |class| predicted.iter().filter(|&&other| other == class).count() as f64;
        let tops = (0..labels.len()).map(|class| ((class + 1) as f64, rows_of(class)));
        (Chart::full().layer(Layer::bars(tops, 0.8)))
            .x_ticks(ticks(labels))
            .x_label(format!("predicted {}", self.target))
            .y_label("rows")
    }

    fn curve(&self, targets: &[f64]) -> Result<Chart, Error> {
        let xs = linspace(self.span(0), 1000);
        let values = self
            .decisions(&Points::from_scalars(xs.iter().copied())?)?
            .concat();
        let rows = self
            .points
            .iter()
            .zip(targets)
            .map(|(point, &y)| (point[0], y));
        let legend = if self.truth.is_some() {
            "rows"
        } else {
            "predictions"
        };
        Ok((Chart::full().x_label(&self.axes[0]).y_label(&self.target))
            .layer(scatter(rows, targets.len()).label(legend))
            .layer(
                Layer::line(xs.into_iter().zip(values))
                    .colour(Colour::Orange)
                    .label("model"),
            ))
    }

    fn agreement(&self) -> Chart {
        let predicted = &self.predicted;
        let title = format!("predicted {}", self.target);
        let Some(truth) = &self.truth else {
            let values = predicted.iter().copied();
            let histogram = Layer::histogram(values.clone(), span(values), BINS);
            return Chart::full()
                .x_label(title)
                .y_label("rows")
                .layer(histogram);
        };
        let (low, high) = span(truth.iter().chain(predicted).copied()).into_inner();
        (Chart::full()
            .height(440)
            .x_label(&self.target)
            .y_label(title))
        .layer(scatter(
            truth.iter().copied().zip(predicted.iter().copied()),
            truth.len(),
        ))
        .layer(
            Layer::segment((low, low), (high, high))
                .dashed()
                .label("no error"),
        )
    }
}

/// Markers for some of the chart's `total` rows, evenly thinned if there are too many.
fn scatter(points: impl Iterator<Item = (f64, f64)>, total: usize) -> Layer {
    let layer = Layer::scatter(points.step_by(total.div_ceil(MOST_MARKERS)));
    layer
        .opacity(0.75)
        .size(if total > 500 { 0.55 } else { 0.8 })
}

/// Labels at 1, 2, …, thinned and shortened to fit along an axis.
fn ticks(labels: &[String]) -> impl Iterator<Item = (f64, String)> {
    const CHARACTERS: usize = 60;
    let step = labels.len().div_ceil(CHARACTERS / 2);
    let room = (CHARACTERS * step / labels.len()).max(3);
    let shorten = move |label: &String| match label.chars().count() > room {
        true => label.chars().take(room - 1).chain(['…']).collect(),
        false => label.clone(),
    };
    (1..)
        .map(f64::from)
        .zip(labels.iter().map(shorten))
        .step_by(step)
}

/// A range with a margin around the values, which is not empty even if they are all the same.
fn span(values: impl Iterator<Item = f64>) -> RangeInclusive<f64> {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), x| {
        (low.min(x), high.max(x))
    });
    let margin = 0.05
        * if high > low {
            high - low
        } else {
            low.abs().max(1.0)
        };
    low - margin..=high + margin
}
