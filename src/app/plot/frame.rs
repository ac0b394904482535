//! The rectangle that holds the data, and the axes round it.

use super::axis::{Axis, Scale};
use super::canvas::{Canvas, Lettering};
use super::clip::Rect;
use super::style::Style;
use super::ticks::{Tick, ticks};
use super::{Colour, Point, text};

const TICK_LENGTH: f64 = 4.0;
const WIDEST_TICK_LABEL: f64 = 110.0;

/// The map from data to pixels.
#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    pub rect: Rect,
    pub x: Scale,
    pub y: Scale,
}

impl Frame {
    pub fn pixel(&self, (x, y): Point) -> Point {
        (self.across(self.x.fraction(x)), self.up(self.y.fraction(y)))
    }

    fn across(&self, fraction: f64) -> f64 {
        self.rect.left + fraction * self.rect.width()
    }

    fn up(&self, fraction: f64) -> f64 {
        self.rect.bottom - fraction * self.rect.height()
    }

    /// As many ticks as leave a gap between neighbouring labels.
    fn x_ticks(&self, axis: &Axis) -> Vec<Tick> {
        let width = self.rect.width();
        let spaced = |room: f64| ticks(axis, self.x, width / room);
        let clear = |ticks: &Vec<Tick>| {
            ticks.windows(2).all(|pair| {
                let labels =
                    text::width(&pair[0].1, text::TICK) + text::width(&pair[1].1, text::TICK);
                (pair[1].0 - pair[0].0).abs() * width >= labels / 2.0 + 8.0
            })
        };
        [42.0, 60.0, 90.0]
            .into_iter()
            .map(spaced)
            .find(clear)
            .unwrap_or_else(|| spaced(140.0))
    }

    fn y_ticks(&self, axis: &Axis) -> Vec<Tick> {
        ticks(axis, self.y, self.rect.height() / 28.0)
    }

    /// The room that the y axis's numbers take to the left of the frame.
    pub fn y_tick_room(&self, axis: &Axis) -> f64 {
        let widths = self
            .y_ticks(axis)
            .into_iter()
            .map(|(_, label)| text::width(&label, text::TICK));
        widths.fold(16.0, f64::max).min(WIDEST_TICK_LABEL) + TICK_LENGTH + 4.0
    }

    /// Draws the frame, ticks and axis labels on a canvas `width` wide.
    pub fn draw(&self, canvas: &mut Canvas, x: &Axis, y: &Axis, width: f64) {
        let Rect {
            left,
            right,
            top,
            bottom,
        } = self.rect;
        let rule = Style::new(Colour::Grey).scaled(0.5);
        canvas.line(&[(left, top), (left, bottom), (right, bottom)], rule);
        canvas.line(
            &[(left, top), (right, top), (right, bottom)],
            rule.faded(0.35),
        );
        for (fraction, label) in self.x_ticks(x) {
            let at = self.across(fraction);
            canvas.line(&[(at, bottom), (at, bottom + TICK_LENGTH)], rule);
            let centre = at.min(width - text::width(&label, text::TICK) / 2.0);
            canvas.text(
                &label,
                (centre, bottom + 14.0),
                Lettering::new(text::TICK, 0),
            );
        }
        for (fraction, label) in self.y_ticks(y) {
            let at = self.up(fraction);
            canvas.line(&[(left - TICK_LENGTH, at), (left, at)], rule);
            let label = text::fitted(&label, text::TICK, WIDEST_TICK_LABEL);
            canvas.text(
                &label,
                (left - TICK_LENGTH - 3.0, at - 1.0),
                Lettering::new(text::TICK, -1),
            );
        }
        let level = Lettering::new(text::LABEL, 0);
        let label = text::fitted(&x.label, text::LABEL, self.rect.width() + 30.0);
        canvas.text(&label, (self.across(0.5), bottom + 30.0), level);
        let label = text::fitted(&y.label, text::LABEL, self.rect.height() + 60.0);
        let beside = (left - self.y_tick_room(y) - 11.0, self.up(0.5));
        canvas.text(
            &label,
            beside,
            Lettering {
                upward: true,
                ..level
            },
        );
    }
}
