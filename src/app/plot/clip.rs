//! Cutting lines and polygons to a rectangle, one side at a time (Sutherland and Hodgman's method).

use super::Point;

/// A rectangle in pixels, with y growing downwards.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rect {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn spanning(a: Point, b: Point) -> Self {
        Self {
            left: a.0.min(b.0),
            right: a.0.max(b.0),
            top: a.1.min(b.1),
            bottom: a.1.max(b.1),
        }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// The common part, whose width or height is negative if there is none.
    pub fn intersection(&self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            right: self.right.min(other.right),
            top: self.top.max(other.top),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// How far `point` is inside each of the four sides, with a hair's allowance for rounding.
    fn depths(&self, (x, y): Point) -> [f64; 4] {
        [x - self.left, self.right - x, y - self.top, self.bottom - y].map(|depth| depth + 1e-6)
    }

    pub fn contains(&self, point: Point) -> bool {
        self.depths(point).iter().all(|&depth| depth >= 0.0)
    }

    /// The runs of `path` that are inside one side.
    fn runs(&self, side: usize, path: &[Point]) -> Vec<Vec<Point>> {
        let depth = |point| self.depths(point)[side];
        let (mut runs, mut run) = (Vec::new(), Vec::new());
        for (i, &b) in path.iter().enumerate() {
            let a = path[i.saturating_sub(1)];
            if (depth(a) >= 0.0) != (depth(b) >= 0.0) {
                let t = depth(a) / (depth(a) - depth(b));
                run.push((a.0 + t * (b.0 - a.0), a.1 + t * (b.1 - a.1)));
            }
            if depth(b) >= 0.0 {
                run.push(b);
            } else if !run.is_empty() {
                runs.push(std::mem::take(&mut run));
            }
        }
        runs.extend((!run.is_empty()).then_some(run));
        runs
    }

    /// The pieces of a line that are inside the rectangle.
    pub fn clip_line(&self, line: Vec<Point>) -> Vec<Vec<Point>> {
        (0..4).fold(vec![line], |pieces, side| {
            pieces
                .iter()
                .flat_map(|piece| self.runs(side, piece))
                .collect()
        })
    }

    /// The part of a polygon that is inside the rectangle.
    pub fn clip_polygon(&self, polygon: Vec<Point>) -> Vec<Point> {
        (0..4).fold(polygon, |mut polygon, side| {
            polygon.extend(polygon.first().copied());
            self.runs(side, &polygon).concat()
        })
    }
}
