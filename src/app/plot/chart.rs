use std::ops::RangeInclusive;

use super::axis::{Axis, LARGEST, Scale};
use super::canvas::{Canvas, Lettering};
use super::clip::Rect;
use super::draw::Painter;
use super::extent::Extent;
use super::frame::Frame;
use super::layer::Shape;
use super::legend::Legend;
use super::style::Style;
use super::{Colour, Error, Layer, text};

const TITLE_HEIGHT: f64 = 20.0;
const AXIS_LABEL_ROOM: f64 = 19.0;
const LEGEND_INDENT: f64 = 20.0;
const RIGHT_MARGIN: f64 = 12.0;
const SHORTEST_SIDE: f64 = 60.0;

/// One panel: axes, a title, a legend and a stack of [`Layer`]s. See the [module](super) for an example.
#[derive(Debug, Clone)]
#[must_use]
pub struct Chart {
    width: f64,
    height: f64,
    title: String,
    x: Axis,
    y: Axis,
    equal_aspect: bool,
    layers: Vec<Layer>,
}

impl Chart {
    /// A panel of 360 × 300 pixels, to stand beside another.
    pub fn half() -> Self {
        Self {
            width: 360.0,
            height: 300.0,
            title: String::new(),
            x: Axis::default(),
            y: Axis::default(),
            equal_aspect: false,
            layers: Vec::new(),
        }
    }

    /// A panel of 600 × 340 pixels, to stand alone.
    pub fn full() -> Self {
        Self {
            width: 600.0,
            height: 340.0,
            ..Self::half()
        }
    }

    /// The same chart at the width of [`half`](Self::half), for a small screen, if it is wider than that.
    pub fn narrowed(&self) -> Option<Self> {
        let width = Self::half().width;
        (self.width > width).then(|| Self {
            width,
            ..self.clone()
        })
    }

    /// Sets the height in pixels. It grows if the legend would leave no room for the data.
    pub fn height(mut self, pixels: u16) -> Self {
        self.height = pixels.into();
        self
    }

    /// Sets the line above the panel. Text too long for its place ends in an ellipsis.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    /// Names the horizontal axis.
    pub fn x_label(mut self, label: impl Into<String>) -> Self {
        self.x.label = label.into();
        self
    }

    /// Names the vertical axis.
    pub fn y_label(mut self, label: impl Into<String>) -> Self {
        self.y.label = label.into();
        self
    }

    /// Fixes the horizontal range, left to right. Otherwise it fits the layers.
    pub fn x_range(mut self, range: RangeInclusive<f64>) -> Self {
        self.x.range = Some(range.into_inner());
        self
    }

    /// Fixes the vertical range, bottom to top. Otherwise it fits the layers.
    pub fn y_range(mut self, range: RangeInclusive<f64>) -> Self {
        self.y.range = Some(range.into_inner());
        self
    }

    /// Makes the horizontal axis logarithmic.
    pub fn x_log(mut self) -> Self {
        self.x.log = true;
        self
    }

    /// Makes the vertical axis logarithmic.
    pub fn y_log(mut self) -> Self {
        self.y.log = true;
        self
    }

    /// Replaces the round horizontal ticks with these (position, label) pairs.
    pub fn x_ticks(mut self, ticks: impl IntoIterator<Item = (f64, impl ToString)>) -> Self {
        self.x.ticks = Some(named(ticks));
        self
    }

    /// Replaces the round vertical ticks with these (position, label) pairs.
    pub fn y_ticks(mut self, ticks: impl IntoIterator<Item = (f64, impl ToString)>) -> Self {
        self.y.ticks = Some(named(ticks));
        self
    }

    /// Gives a unit the same length on both axes, so that circles are round.
    pub fn equal_aspect(mut self) -> Self {
        self.equal_aspect = true;
        self
    }

    /// Adds a layer on top of the others.
    pub fn layer(self, layer: Layer) -> Self {
        self.layers([layer])
    }

    /// Adds several layers, or an optional one.
    pub fn layers(mut self, layers: impl IntoIterator<Item = Layer>) -> Self {
        self.layers.extend(layers);
        self
    }

    /// Draws the chart as an SVG document.
    ///
    /// # Errors
    /// If a layer holds a number that is not finite, or an axis has no usable range.
    pub fn to_svg(&self) -> Result<String, Error> {
        let legend = self.legend();
        let frame = self.place_frame(&legend)?;
        let size = self.size(frame);
        let mut canvas = Canvas::default();
        canvas.rectangle(Rect::spanning((0.0, 0.0), size), Style::new(Colour::Paper));
        let title = text::fitted(&self.title, text::LABEL, self.width / 1.06);
        let bold = Lettering {
            bold: true,
            ..Lettering::new(text::LABEL, 0)
        };
        let half_title = 0.53 * text::width(&title, text::LABEL);
        let centre = (frame.rect.left + frame.rect.width() / 2.0).min(self.width - half_title);
        canvas.text(&title, (centre, 11.0), bold);
        let indent = frame
            .rect
            .left
            .min(self.width - RIGHT_MARGIN / 2.0 - legend.width());
        legend.draw(&mut canvas, (indent, self.title_height() + 3.0));
        frame.draw(&mut canvas, &self.x, &self.y, self.width);
        let mut painter = Painter {
            canvas: &mut canvas,
            frame,
        };
        self.layers
            .iter()
            .try_for_each(|layer| painter.layer(layer))?;
        Ok(canvas.into_svg(size))
    }

    /// Where a point falls on the drawn chart, as fractions of its width and height from the top left.
    ///
    /// # Errors
    /// As for [`to_svg`](Self::to_svg).
    pub fn locate(&self, point: (f64, f64)) -> Result<(f64, f64), Error> {
        let frame = self.place_frame(&self.legend())?;
        let ((x, y), (width, height)) = (frame.pixel(point), self.size(frame));
        Ok((x / width, y / height))
    }

    fn size(&self, frame: Frame) -> (f64, f64) {
        (
            self.width,
            (frame.rect.bottom + self.bottom_margin()).round(),
        )
    }

    fn legend(&self) -> Legend {
        Legend::new(&self.layers, self.width - LEGEND_INDENT)
    }

    fn title_height(&self) -> f64 {
        if self.title.is_empty() {
            0.0
        } else {
            TITLE_HEIGHT
        }
    }

    fn bottom_margin(&self) -> f64 {
        24.0 + label_room(&self.x)
    }

    fn place_frame(&self, legend: &Legend) -> Result<Frame, Error> {
        let (x, y, exact) = self.scales()?;
        let top = self.title_height() + legend.height() + 8.0;
        let bottom = (self.height - self.bottom_margin()).max(top + SHORTEST_SIDE);
        let rect = Rect {
            left: 0.0,
            right: self.width - RIGHT_MARGIN,
            top,
            bottom,
        };
        let with_margin_of = |other: Frame| {
            let left = label_room(&self.y) + other.y_tick_room(&self.y) + 2.0;
            let frame = Frame {
                rect: Rect { left, ..rect },
                x,
                y,
            };
            if self.equal_aspect {
                equalised(frame, exact)
            } else {
                frame
            }
        };
        // Equal aspect can change the ticks, and with them the margin, so go round twice.
        Ok(with_margin_of(with_margin_of(Frame { rect, x, y })))
    }

    /// The two scales, and whether they must be kept exactly: given by the caller, or filled by a field.
    fn scales(&self) -> Result<(Scale, Scale, bool), Error> {
        let (mut across, mut up) = (Extent::default(), Extent::default());
        for (index, layer) in self.layers.iter().enumerate() {
            if let Some(value) = layer
                .numbers()
                .into_iter()
                .find(|v| v.is_nan() || v.abs() > LARGEST)
            {
                return Err(Error::Value {
                    layer: index + 1,
                    value,
                });
            }
            layer.extend(&mut across, &mut up);
        }
        let (x, mut y) = (self.x.scale('x', &across)?, self.y.scale('y', &up)?);
        let is_matrix = |layer: &Layer| matches!(layer.shape, Shape::HeatMap { .. });
        if self.y.range.is_none() && self.layers.iter().any(is_matrix) {
            (y.start, y.end) = (y.end, y.start);
        }
        let exact = self.x.range.is_some() || self.y.range.is_some() || !up.flush.is_empty();
        Ok((x, y, exact))
    }
}

fn named(ticks: impl IntoIterator<Item = (f64, impl ToString)>) -> Vec<(f64, String)> {
    ticks
        .into_iter()
        .map(|(at, label)| (at, label.to_string()))
        .collect()
}

fn label_room(axis: &Axis) -> f64 {
    if axis.label.is_empty() {
        0.0
    } else {
        AXIS_LABEL_ROOM
    }
}

/// Equalises the units, by shrinking the frame if its ranges are to be kept and else by widening one.
fn equalised(Frame { mut rect, x, y }: Frame, keep_ranges: bool) -> Frame {
    let pixels_per_unit = (rect.width() / x.span()).min(rect.height() / y.span());
    let (width, height) = (pixels_per_unit * x.span(), pixels_per_unit * y.span());
    if keep_ranges {
        let spare = (rect.width() - width.max(SHORTEST_SIDE)) / 2.0;
        (rect.left, rect.right) = (rect.left + spare, rect.right - spare);
        rect.bottom = rect.top + height.max(SHORTEST_SIDE);
    }
    let fill = |scale: Scale, pixels: f64| scale.with_span(pixels / pixels_per_unit);
    Frame {
        rect,
        x: fill(x, rect.width()),
        y: fill(y, rect.height()),
    }
}
