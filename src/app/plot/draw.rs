//! Painting a layer inside the frame.

use super::canvas::{Canvas, Lettering};
use super::clip::Rect;
use super::frame::Frame;
use super::layer::Shape;
use super::style::Style;
use super::{Colour, Error, Field, Layer, Point, text};

/// The colour of negative values in shadings and heat maps.
pub(super) const NEGATIVE: Colour = Colour::Orange;
/// A shading is this many nested regions of each sign, each of this opacity.
const SHADES: (u8, f64) = (7, 0.06);
/// The number of tints of each sign in a heat map.
const TINTS: f64 = 40.0;

pub(super) fn largest_size(values: &[f64]) -> f64 {
    values
        .iter()
        .fold(0.0, |largest, value| value.abs().max(largest))
}

pub(super) struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub frame: Frame,
}

impl Painter<'_> {
    pub fn layer(&mut self, layer: &Layer) -> Result<(), Error> {
        let (style, rect) = (layer.style, self.frame.rect);
        match &layer.shape {
            Shape::Line(points) => self.line(self.pixels(points), rect, style),
            Shape::Scatter(points) => self.scatter(points, style),
            Shape::Polygon(corners) => self
                .canvas
                .polygon(&rect.clip_polygon(self.pixels(corners)), style),
            Shape::Bars { tops, width } => self.bars(tops, *width, style),
            Shape::Horizontal(level) => {
                let (_, y) = self.frame.pixel((1.0, *level));
                self.line(vec![(rect.left, y), (rect.right, y)], rect, style);
            }
            Shape::Vertical(level) => {
                let (x, _) = self.frame.pixel((*level, 1.0));
                self.line(vec![(x, rect.bottom), (x, rect.top)], rect, style);
            }
            Shape::Arrow(ends) => self.arrow(ends.map(|end| self.frame.pixel(end)), style),
            Shape::Text { at, text, side } => self.annotation(text, *at, *side, style),
            Shape::Contours(field, levels) => {
                for &level in levels {
                    for ring in field.rings(level)? {
                        self.line(self.pixels(&ring), self.visible(field.corners), style);
                    }
                }
            }
            Shape::Region(field, level) => self.region(field, *level, style)?,
            Shape::Shading(field) => self.shading(field, style)?,
            Shape::HeatMap { columns, entries } => self.heat_map(*columns, entries, style),
        }
        Ok(())
    }

    fn pixels(&self, points: &[Point]) -> Vec<Point> {
        points
            .iter()
            .map(|&point| self.frame.pixel(point))
            .collect()
    }

    /// The part of the frame between two corners, given in the units of the data.
    fn visible(&self, [a, b]: [Point; 2]) -> Rect {
        Rect::spanning(self.frame.pixel(a), self.frame.pixel(b)).intersection(self.frame.rect)
    }

    fn line(&mut self, pixels: Vec<Point>, within: Rect, style: Style) {
        for piece in within.clip_line(pixels) {
            self.canvas.line(&piece, style);
        }
    }

    fn scatter(&mut self, points: &[Point], style: Style) {
        for pixel in self.pixels(points) {
            if self.frame.rect.contains(pixel) {
                self.canvas.marker(pixel, style);
            }
        }
    }

    fn bars(&mut self, tops: &[Point], width: f64, style: Style) {
        for &(centre, top) in tops {
            let bar = self.visible([(centre - width / 2.0, 0.0), (centre + width / 2.0, top)]);
            let gap = (0.08 * bar.width()).min(0.5);
            self.canvas.rectangle(
                Rect {
                    left: bar.left + gap,
                    right: bar.right - gap,
                    ..bar
                },
                style,
            );
        }
    }

    fn arrow(&mut self, [from, to]: [Point; 2], style: Style) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        if length == 0.0 {
            return;
        }
        let head = (5.0 + 4.0 * style.size).min(length) / length;
        let (dx, dy) = (head * (to.0 - from.0), head * (to.1 - from.1));
        let neck = (to.0 - dx, to.1 - dy);
        let barb = |side: f64| (neck.0 - side * dy, neck.1 + side * dx);
        let tip = self
            .frame
            .rect
            .clip_polygon(vec![to, barb(0.4), barb(-0.4)]);
        self.line(vec![from, neck], self.frame.rect, style);
        self.canvas.polygon(&tip, style);
    }

    fn annotation(&mut self, content: &str, at: Point, side: (i8, i8), style: Style) {
        let (rect, (x, y)) = (self.frame.rect, self.frame.pixel(at));
        if !rect.contains((x, y)) {
            return;
        }
        // Text that would cross the frame slides back inside it.
        let content = text::fitted(content, text::LABEL, rect.width());
        let (width, across) = (text::width(&content, text::LABEL), f64::from(side.0));
        let x = (x + 7.0 * across)
            .min(rect.right - width * (1.0 + across) / 2.0)
            .max(rect.left + width * (1.0 - across) / 2.0);
        let y = (y + 12.0 * f64::from(side.1) - 1.0)
            .min(rect.bottom - 9.0)
            .max(rect.top + 8.0);
        let lettering = Lettering {
            colour: style.colour,
            ..Lettering::new(text::LABEL, side.0)
        };
        self.canvas.outlined_text(&content, (x, y), lettering);
    }

    fn region(&mut self, field: &Field, level: f64, style: Style) -> Result<(), Error> {
        // One polygon tours every ring, going back to its first corner after each. The trips there and
        // back enclose nothing, and the even-odd rule leaves the holes empty.
        let mut tour = Vec::new();
        for ring in field.rings(level)? {
            let ring = self.visible(field.corners).clip_polygon(self.pixels(&ring));
            tour.extend(ring.iter().chain(ring.first()));
            tour.extend(tour.first().copied());
        }
        self.canvas.polygon(&tour, style);
        Ok(())
    }

    fn shading(&mut self, field: &Field, style: Style) -> Result<(), Error> {
        let (shades, opacity) = SHADES;
        let step = largest_size(&field.values) / f64::from(shades);
        for (field, colour) in [(field, style.colour), (&field.negated(), NEGATIVE)] {
            for shade in 0..shades {
                // Strictly above zero, so that a field of zeros stays blank.
                let level = (f64::from(shade) * step).max(f64::MIN_POSITIVE);
                self.region(field, level, style.coloured(colour).faded(opacity))?;
            }
        }
        Ok(())
    }

    fn heat_map(&mut self, columns: usize, entries: &[f64], style: Style) {
        let largest = largest_size(entries).max(f64::MIN_POSITIVE);
        let tint = |entry: &f64| (entry / largest * TINTS).round() / TINTS;
        let mut cells = Vec::new();
        for (i, row) in entries.chunks(columns).enumerate() {
            let (mut x, y) = (0.5, i as f64 + 0.5);
            for run in row.chunk_by(|a, b| tint(a) == tint(b)) {
                let (tint, end) = (tint(&run[0]), x + run.len() as f64);
                let colour = if tint < 0.0 { NEGATIVE } else { style.colour };
                cells.push((
                    self.visible([(x, y), (end, y + 1.0)]),
                    style.coloured(colour).faded(tint.abs()),
                ));
                x = end;
            }
        }
        self.canvas
            .group(r#"shape-rendering="crispEdges""#, |canvas| {
                cells
                    .into_iter()
                    .for_each(|(cell, style)| canvas.rectangle(cell, style));
            });
    }
}
