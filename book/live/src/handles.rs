//! Points that the reader drags.

use crate::Point;
use crate::event::Action;
use mercer::plot::Chart;
use std::ops::RangeInclusive;

/// A rectangle in the units of the data.
#[derive(Debug, Clone)]
pub struct Area {
    pub x: RangeInclusive<f64>,
    pub y: RangeInclusive<f64>,
}

impl Area {
    /// A panel that shows exactly this area.
    pub fn chart(&self) -> Chart {
        Chart::half()
            .x_range(self.x.clone())
            .y_range(self.y.clone())
    }

    /// The point at these fractions of the width and height, or the nearest one inside.
    pub fn point(&self, (across, up): Point) -> Point {
        let along = |range: &RangeInclusive<f64>, fraction: f64| {
            range.start() + fraction.clamp(0.0, 1.0) * (range.end() - range.start())
        };
        (along(&self.x, across), along(&self.y, up))
    }

    /// The inverse of [`point`](Self::point).
    pub fn fractions(&self, (x, y): Point) -> Point {
        let along = |range: &RangeInclusive<f64>, value: f64| {
            ((value - range.start()) / (range.end() - range.start())).clamp(0.0, 1.0)
        };
        (along(&self.x, x), along(&self.y, y))
    }
}

/// A group of points, which stay inside their area.
#[derive(Debug, Clone)]
pub struct Handles {
    /// One word for a point of this group, such as "landmark".
    pub name: &'static str,
    pub area: Area,
    pub points: Vec<Point>,
    /// How many points there may be.
    pub count: RangeInclusive<usize>,
    /// The point last moved or added.
    pub chosen: usize,
}

impl Handles {
    pub fn new(name: &'static str, area: Area, points: impl IntoIterator<Item = Point>) -> Self {
        let points: Vec<Point> = points.into_iter().collect();
        Self {
            name,
            area,
            count: points.len()..=points.len(),
            points,
            chosen: 0,
        }
    }

    /// Lets the reader add and remove points, within `count`.
    pub fn between(self, count: RangeInclusive<usize>) -> Self {
        Self { count, ..self }
    }

    /// Shows each point at a height of the figure's choosing, so that only its x matters.
    pub fn at_heights(mut self, heights: impl IntoIterator<Item = f64>) -> Self {
        for (point, height) in self.points.iter_mut().zip(heights) {
            point.1 = height;
        }
        self
    }

    pub fn xs(&self) -> Vec<f64> {
        self.points.iter().map(|point| point.0).collect()
    }

    pub fn ys(&self) -> Vec<f64> {
        self.points.iter().map(|point| point.1).collect()
    }

    pub fn is_resizable(&self) -> bool {
        self.count.start() < self.count.end()
    }

    /// The middle of the widest gap along x, at the height of its neighbours, for a new point.
    pub fn vacancy(&self) -> Point {
        let mut places: Vec<Point> = self
            .points
            .iter()
            .map(|&p| self.area.fractions(p))
            .collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        places.insert(0, (0.0, places[0].1));
        places.push((1.0, places[places.len() - 1].1));
        let gap = |pair: &[Point]| pair[1].0 - pair[0].0;
        let widest = places
            .windows(2)
            .fold(&places[..2], |a, b| if gap(b) > gap(a) { b } else { a });
        (
            (widest[0].0 + widest[1].0) / 2.0,
            (widest[0].1 + widest[1].1) / 2.0,
        )
    }

    pub fn apply(&mut self, action: Action) -> Result<(), String> {
        let (name, len) = (self.name, self.points.len());
        match action {
            Action::Move(index, to) if index < len => {
                self.points[index] = self.area.point(to);
                self.chosen = index;
            }
            Action::Nudge(index, by) if index < len => {
                let from = self.area.fractions(self.points[index]);
                self.apply(Action::Move(index, (from.0 + by.0, from.1 + by.1)))?;
            }
            Action::Add(_) if len == *self.count.end() => {
                return Err(format!("the figure takes no more than {len} {name}s"));
            }
            Action::Add(at) => {
                self.points.push(self.area.point(at));
                self.chosen = len;
            }
            Action::Remove(_) if len == *self.count.start() => {
                return Err(match len {
                    1 => format!("the last {name} cannot be removed"),
                    _ => format!("the last {len} {name}s cannot be removed"),
                });
            }
            Action::Remove(index) if index < len => {
                self.points.remove(index);
                self.chosen = len - 2;
            }
            _ => return Err(format!("{action:?} does not apply to {len} {name}s")),
        }
        Ok(())
    }
}
