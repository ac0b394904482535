//! How much of each axis a layer needs.

use super::layer::Shape;
use super::{Layer, Point};

/// Values that an automatic axis must reach.
#[derive(Default)]
pub(super) struct Extent {
    /// Values that want a margin between them and the frame.
    pub inside: Vec<f64>,
    /// Values that may lie on the frame: the edge of a field, the foot of a bar.
    pub flush: Vec<f64>,
}

impl Layer {
    /// Adds this layer's coordinates to the extents of the two axes.
    pub(super) fn extend(&self, x: &mut Extent, y: &mut Extent) {
        let mut inside = |points: &[Point]| {
            x.inside.extend(points.iter().map(|p| p.0));
            y.inside.extend(points.iter().map(|p| p.1));
        };
        match &self.shape {
            Shape::Scatter(points) => inside(points),
            Shape::Arrow(ends) => inside(ends),
            Shape::Text { at, .. } => inside(&[*at]),
            Shape::Line(points) | Shape::Polygon(points) => {
                x.flush.extend(points.iter().map(|p| p.0));
                y.inside.extend(points.iter().map(|p| p.1));
            }
            Shape::Bars { tops, width } => {
                for &(centre, top) in tops {
                    x.inside
                        .extend([centre - width / 2.0, centre + width / 2.0]);
                    y.inside.extend((top != 0.0).then_some(top));
                }
                y.flush.push(0.0);
            }
            Shape::Horizontal(level) => y.inside.push(*level),
            Shape::Vertical(level) => x.inside.push(*level),
            Shape::Contours(field, _) | Shape::Region(field, _) | Shape::Shading(field) => {
                x.flush.extend(field.corners.map(|p| p.0));
                y.flush.extend(field.corners.map(|p| p.1));
            }
            Shape::HeatMap { columns, entries } => {
                x.flush.extend([0.5, *columns as f64 + 0.5]);
                y.flush
                    .extend([0.5, (entries.len() / columns) as f64 + 0.5]);
            }
        }
    }

    /// Every number in the layer, so that the chart can refuse those it cannot draw.
    pub(super) fn numbers(&self) -> Vec<f64> {
        let (mut x, mut y) = (Extent::default(), Extent::default());
        self.extend(&mut x, &mut y);
        let heights = match &self.shape {
            Shape::Contours(field, levels) => [&field.values[..], levels].concat(),
            Shape::Region(field, level) => [&field.values[..], &[*level]].concat(),
            Shape::Shading(field) => field.values.clone(),
            Shape::HeatMap { entries, .. } => entries.clone(),
            _ => Vec::new(),
        };
        let style = vec![self.style.opacity, self.style.size];
        [x.inside, x.flush, y.inside, y.flush, heights, style].concat()
    }
}
