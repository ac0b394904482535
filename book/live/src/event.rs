//! What the reader did, as a line of words.

use crate::{Point, Result};

/// Places are fractions of a group's area, from its bottom left corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    /// `set CONTROL POSITION`
    Set(usize),
    /// `move GROUP INDEX X Y`
    Move(usize, Point),
    /// `nudge GROUP INDEX DX DY`
    Nudge(usize, Point),
    /// `add GROUP X Y`
    Add(Point),
    /// `remove GROUP INDEX`
    Remove(usize),
}

/// An action on the control or group of points called `target`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Event<'a> {
    pub target: &'a str,
    pub action: Action,
}

impl<'a> Event<'a> {
    pub fn parse(line: &'a str) -> Result<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let action = match words[..] {
            ["set", _, position] => Action::Set(position.parse()?),
            ["move", _, index, x, y] => Action::Move(index.parse()?, place(x, y)?),
            ["nudge", _, index, x, y] => Action::Nudge(index.parse()?, place(x, y)?),
            ["add", _, x, y] => Action::Add(place(x, y)?),
            ["remove", _, index] => Action::Remove(index.parse()?),
            _ => return Err(format!("`{line}` is not an event").into()),
        };
        Ok(Self {
            target: words[1],
            action,
        })
    }
}

fn place(x: &str, y: &str) -> Result<Point> {
    match (x.parse::<f64>()?, y.parse::<f64>()?) {
        (x, y) if x.is_finite() && y.is_finite() => Ok((x, y)),
        _ => Err(format!("({x}, {y}) is not a place").into()),
    }
}
