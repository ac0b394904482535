use std::ops::RangeInclusive;

use super::style::Style;
use super::{Colour, Field, Marker, Point, linspace};

/// How many points [`Layer::curve`] samples.
const CURVE_SAMPLES: usize = 301;

/// One thing drawn on a [`Chart`](super::Chart). Choose a shape, then adjust its colour, weight and label.
///
/// Whatever falls outside the axes is clipped, and a log axis puts zero and negative values far below its range.
#[derive(Debug, Clone)]
#[must_use]
pub struct Layer {
    pub(super) shape: Shape,
    pub(super) style: Style,
    pub(super) label: String,
}

#[derive(Debug, Clone)]
pub(super) enum Shape {
    Line(Vec<Point>),
    Scatter(Vec<Point>),
    Polygon(Vec<Point>),
    Bars {
        tops: Vec<Point>,
        width: f64,
    },
    Horizontal(f64),
    Vertical(f64),
    Arrow([Point; 2]),
    /// `side` is the direction, in pixels, from the point to the text.
    Text {
        at: Point,
        text: String,
        side: (i8, i8),
    },
    Contours(Field, Vec<f64>),
    Region(Field, f64),
    Shading(Field),
    HeatMap {
        columns: usize,
        entries: Vec<f64>,
    },
}

impl Layer {
    fn new(shape: Shape, colour: Colour) -> Self {
        Self {
            shape,
            style: Style::new(colour),
            label: String::new(),
        }
    }

    /// A line through the points, in order.
    pub fn line(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::new(Shape::Line(points.into_iter().collect()), Colour::Blue)
    }

    /// The graph of `f` over `range`.
    pub fn curve(range: RangeInclusive<f64>, mut f: impl FnMut(f64) -> f64) -> Self {
        Self::line(
            linspace(range, CURVE_SAMPLES)
                .into_iter()
                .map(|x| (x, f(x))),
        )
    }

    /// A marker at each point.
    pub fn scatter(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::new(Shape::Scatter(points.into_iter().collect()), Colour::Blue)
    }

    /// The inside of a polygon, lightly filled.
    pub fn polygon(corners: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::new(Shape::Polygon(corners.into_iter().collect()), Colour::Blue).opacity(0.18)
    }

    /// The area between two curves, given as (x, lower, upper), lightly filled.
    pub fn band(sections: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        let (lower, upper): (Vec<_>, Vec<_>) = sections
            .into_iter()
            .map(|(x, low, high)| ((x, low), (x, high)))
            .unzip();
        Self::polygon(lower.into_iter().chain(upper.into_iter().rev()))
    }

    /// Bars from zero to each (centre, height), `width` wide in the units of x.
    pub fn bars(tops: impl IntoIterator<Item = (f64, f64)>, width: f64) -> Self {
        let tops = tops.into_iter().collect();
        Self::new(Shape::Bars { tops, width }, Colour::Blue).opacity(0.65)
    }

    /// How many of `values` fall in each of `bins` equal parts of `range`. Values outside it are not counted.
    pub fn histogram(
        values: impl IntoIterator<Item = f64>,
        range: RangeInclusive<f64>,
        bins: usize,
    ) -> Self {
        let width = (range.end() - range.start()) / bins as f64;
        let centre = |bin: usize| range.start() + (bin as f64 + 0.5) * width;
        let mut tops: Vec<Point> = (0..bins).map(|bin| (centre(bin), 0.0)).collect();
        for value in values {
            if value.is_nan() {
                // Kept, so that drawing reports it.
                tops.push((value, 1.0));
            } else if bins > 0 && range.contains(&value) {
                let bin = ((value - range.start()) / width) as usize;
                tops[bin.min(bins - 1)].1 += 1.0;
            }
        }
        Self::bars(tops, width)
    }

    /// A thin grey rule across the chart at height `y`.
    pub fn horizontal(y: f64) -> Self {
        Self::new(Shape::Horizontal(y), Colour::Grey).thin()
    }

    /// A thin grey rule down the chart at `x`.
    pub fn vertical(x: f64) -> Self {
        Self::new(Shape::Vertical(x), Colour::Grey).thin()
    }

    /// A straight line between two points.
    pub fn segment(from: (f64, f64), to: (f64, f64)) -> Self {
        Self::line([from, to]).colour(Colour::Ink).thin()
    }

    /// An arrow with its head at `to`.
    pub fn arrow(from: (f64, f64), to: (f64, f64)) -> Self {
        Self::new(Shape::Arrow([from, to]), Colour::Ink).size(0.75)
    }

    /// Text centred on a point. [`above`](Self::above) and its kin move it aside, and can be combined.
    pub fn text(at: (f64, f64), text: impl Into<String>) -> Self {
        Self::new(
            Shape::Text {
                at,
                text: text.into(),
                side: (0, 0),
            },
            Colour::Ink,
        )
    }

    /// The curves on which the field equals each of `levels`.
    pub fn contours(field: &Field, levels: impl IntoIterator<Item = f64>) -> Self {
        let levels = levels.into_iter().collect();
        Self::new(Shape::Contours(field.clone(), levels), Colour::Ink).size(0.75)
    }

    /// The region where the field is at least `level`, lightly filled.
    pub fn region(field: &Field, level: f64) -> Self {
        Self::new(Shape::Region(field.clone(), level), Colour::Blue).opacity(0.18)
    }

    /// The field as a tint that deepens with its size: the layer's colour (blue) where positive, orange where negative.
    pub fn shading(field: &Field) -> Self {
        Self::new(Shape::Shading(field.clone()), Colour::Blue)
    }

    /// A matrix in the colours of [`shading`](Self::shading), with its scale in the legend.
    ///
    /// `entry(i, j)` counts from 0 and is drawn at x = j + 1, y = i + 1, with the first row at the top.
    pub fn heat_map(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        let entries = (0..rows * columns)
            .map(|k| entry(k / columns, k % columns))
            .collect();
        Self::new(
            Shape::HeatMap {
                columns: columns.max(1),
                entries,
            },
            Colour::Blue,
        )
    }

    /// Names the layer in the legend.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    /// Sets the colour.
    pub fn colour(mut self, colour: Colour) -> Self {
        self.style.colour = colour;
        self
    }

    /// Sets the shape of a scatter layer's markers.
    pub fn marker(mut self, marker: Marker) -> Self {
        self.style.marker = marker;
        self
    }

    /// Sets the opacity, from 0 (invisible) to 1.
    pub fn opacity(mut self, opacity: f64) -> Self {
        self.style.opacity = opacity.clamp(0.0, 1.0);
        self
    }

    /// Sets the width of lines or the size of markers, as a multiple (at most 10) of the usual one.
    pub fn size(mut self, size: f64) -> Self {
        self.style.size = size.clamp(0.0, 10.0);
        self
    }

    /// Draws lines at half the usual width.
    pub fn thin(self) -> Self {
        self.size(0.5)
    }

    /// Draws the layer pale, as a background to others.
    pub fn faint(mut self) -> Self {
        self.style = self.style.faded(0.4);
        self
    }

    /// Draws lines dashed.
    pub fn dashed(mut self) -> Self {
        self.style.dashed = true;
        self
    }

    /// Puts text above its point.
    pub fn above(self) -> Self {
        self.shifted(|side| side.1 = -1)
    }

    /// Puts text below its point.
    pub fn below(self) -> Self {
        self.shifted(|side| side.1 = 1)
    }

    /// Puts text to the left of its point.
    pub fn left(self) -> Self {
        self.shifted(|side| side.0 = -1)
    }

    /// Puts text to the right of its point.
    pub fn right(self) -> Self {
        self.shifted(|side| side.0 = 1)
    }

    fn shifted(mut self, shift: impl FnOnce(&mut (i8, i8))) -> Self {
        if let Shape::Text { side, .. } = &mut self.shape {
            shift(side);
        }
        self
    }
}
