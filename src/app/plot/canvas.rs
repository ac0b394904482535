//! Lines, shapes and text in pixels, written as SVG by plotters.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{BackendColor, BackendStyle, BackendTextStyle, DrawingBackend};
use plotters_backend::{FontFamily, FontStyle, FontTransform};
use plotters_svg::SVGBackend;

use super::clip::Rect;
use super::style::Style;
use super::{Colour, Marker, Point, text};

/// plotters rounds coordinates to integers, so we draw this much larger and let `viewBox` scale it back.
const ZOOM: f64 = 10.0;
const LINE_WIDTH: f64 = 2.0;
const MARKER_RADIUS: f64 = 3.0;
/// plotters divides every font size by this.
const FONT_FACTOR: f64 = 1.24;

#[derive(Default)]
pub(super) struct Canvas {
    elements: String,
}

/// How text is set.
#[derive(Clone, Copy)]
pub(super) struct Lettering {
    pub size: f64,
    pub colour: Colour,
    /// −1 to end at the point, 0 to be centred on it, 1 to start at it.
    pub side: i8,
    pub bold: bool,
    pub upward: bool,
}

impl Lettering {
    pub fn new(size: f64, side: i8) -> Self {
        Self {
            size,
            colour: Colour::Ink,
            side,
            bold: false,
            upward: false,
        }
    }
}

impl Canvas {
    /// Keeps what `draw` writes, without the `<svg>` tags that plotters puts on the first and last lines.
    fn element<E: std::fmt::Debug>(&mut self, draw: impl FnOnce(&mut SVGBackend) -> Result<(), E>) {
        let mut document = String::new();
        draw(&mut SVGBackend::with_string(&mut document, (0, 0)))
            .expect("writing to a string cannot fail");
        let lines: Vec<&str> = document.lines().collect();
        self.elements
            .extend(lines[1..lines.len() - 1].iter().copied());
    }

    /// Draws with attributes that plotters cannot set.
    pub fn group(&mut self, attributes: &str, draw: impl FnOnce(&mut Self)) {
        self.elements += &format!("<g {attributes}>");
        draw(self);
        self.elements += "</g>";
    }

    pub fn line(&mut self, points: &[Point], style: Style) {
        let draw = |canvas: &mut Self| canvas.element(|svg| svg.draw_path(path(points), &style));
        match style.dashed {
            true => self.group(
                &format!(r#"stroke-dasharray="{} {}""#, 5.0 * ZOOM, 3.5 * ZOOM),
                draw,
            ),
            false => draw(self),
        }
    }

    pub fn polygon(&mut self, corners: &[Point], style: Style) {
        if corners.len() > 2 {
            self.element(|svg| svg.fill_polygon(path(corners), &style));
        }
    }

    pub fn rectangle(&mut self, rect: Rect, style: Style) {
        if rect.width() > 0.0 && rect.height() > 0.0 {
            let (from, to) = (
                zoomed((rect.left, rect.top)),
                zoomed((rect.right, rect.bottom)),
            );
            self.element(|svg| svg.draw_rect(from, to, &style, true));
        }
    }

    pub fn marker(&mut self, (x, y): Point, style: Style) {
        let radius = MARKER_RADIUS * style.size;
        let around = |offsets: &[Point]| -> Vec<Point> {
            offsets
                .iter()
                .map(|(dx, dy)| (x + radius * dx, y + radius * dy))
                .collect()
        };
        let stroke = Style {
            size: 0.7,
            dashed: false,
            ..style
        };
        // The filled shapes have about equal areas.
        match style.marker {
            Marker::Dot => self.circle((x, y), radius, style, true),
            Marker::Ring => self.circle((x, y), 2.0 * radius, style, false),
            Marker::Triangle => {
                self.polygon(&around(&[(0.0, -1.45), (1.3, 0.85), (-1.3, 0.85)]), style)
            }
            Marker::Square => self.polygon(
                &around(&[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)]),
                style,
            ),
            Marker::Diamond => self.polygon(
                &around(&[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)]),
                style,
            ),
            Marker::Cross => self.line(
                &around(&[
                    (-1.0, -1.0),
                    (1.0, 1.0),
                    (0.0, 0.0),
                    (1.0, -1.0),
                    (-1.0, 1.0),
                ]),
                stroke,
            ),
            Marker::Tick => self.line(&around(&[(0.0, -1.6), (0.0, 1.6)]), stroke),
        }
    }

    fn circle(&mut self, centre: Point, radius: f64, style: Style, filled: bool) {
        let stroke = Style { size: 0.6, ..style };
        self.element(|svg| {
            svg.draw_circle(zoomed(centre), (radius * ZOOM) as u32, &stroke, filled)
        });
    }

    pub fn text(&mut self, content: &str, at: Point, lettering: Lettering) {
        if content.is_empty() {
            return;
        }
        let (base, exponent) = text::split_exponent(content).unwrap_or((content, String::new()));
        self.element(|svg| svg.draw_text(&text::printable(base), &lettering, zoomed(at)));
        if !exponent.is_empty() {
            // Few fonts have all the superscript digits, and a mixture of fonts looks ragged.
            let raised = format!(r#"<tspan dy="-0.5em" font-size="80%">{exponent}</tspan>"#);
            self.elements
                .insert_str(self.elements.len() - "</text>".len(), &raised);
        }
    }

    /// Text with an outline in the background's colour, so that it can be read over other layers.
    pub fn outlined_text(&mut self, content: &str, at: Point, lettering: Lettering) {
        let outline = format!(
            r##"stroke="#FFFFFF" stroke-width="{}" paint-order="stroke""##,
            3.0 * ZOOM
        );
        self.group(&outline, |canvas| canvas.text(content, at, lettering));
    }

    /// The finished document, shown at `size` pixels.
    pub fn into_svg(self, size: Point) -> String {
        let ((width, height), (zoomed_width, zoomed_height)) = (size, zoomed(size));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {zoomed_width} {zoomed_height}\" stroke-linejoin=\"round\" \
             fill-rule=\"evenodd\">{}</svg>\n",
            self.elements
        )
    }
}

fn zoomed((x, y): Point) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

fn path(points: &[Point]) -> Vec<(i32, i32)> {
    let mut path: Vec<_> = points.iter().copied().map(zoomed).collect();
    path.dedup();
    path
}

impl BackendStyle for Style {
    fn color(&self) -> BackendColor {
        BackendColor {
            rgb: self.colour.rgb(),
            alpha: (self.opacity * 1000.0).round() / 1000.0,
        }
    }

    fn stroke_width(&self) -> u32 {
        (LINE_WIDTH * self.size * ZOOM).round() as u32
    }
}

impl BackendTextStyle for Lettering {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        Style::new(self.colour).color()
    }

    fn size(&self) -> f64 {
        self.size * ZOOM * FONT_FACTOR
    }

    fn family(&self) -> FontFamily<'_> {
        FontFamily::SansSerif
    }

    fn style(&self) -> FontStyle {
        if self.bold {
            FontStyle::Bold
        } else {
            FontStyle::Normal
        }
    }

    fn transform(&self) -> FontTransform {
        if self.upward {
            FontTransform::Rotate270
        } else {
            FontTransform::None
        }
    }

    fn anchor(&self) -> Pos {
        let across = [HPos::Right, HPos::Center, HPos::Left][(self.side + 1) as usize];
        Pos::new(across, VPos::Center)
    }

    fn layout_box(&self, content: &str) -> Result<((i32, i32), (i32, i32)), Infallible> {
        Ok(((0, 0), zoomed((text::width(content, self.size), self.size))))
    }

    /// Only bitmap backends ask for the pixels of text.
    fn draw<E, F>(&self, _: &str, _: (i32, i32), _: F) -> Result<Result<(), E>, Infallible> {
        Ok(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plotters_writes_what_this_file_assumes() {
        let mut canvas = Canvas::default();
        canvas.line(&[(0.12, 0.0), (1.0, 2.0)], Style::new(Colour::Ink));
        canvas.text("10⁻³", (5.0, 5.0), Lettering::new(12.0, 0));
        let svg = canvas.elements;
        assert!(
            svg.starts_with("<polyline") && !svg.contains("svg"),
            "{svg}"
        );
        assert!(svg.contains(r#"points="1,0 10,20 ""#), "{svg}");
        assert!(svg.ends_with("3</tspan></text>"), "{svg}");
        let (_, size) = svg.split_once("font-size=\"").unwrap();
        let size: f64 = size.split('"').next().unwrap().parse().unwrap();
        approx::assert_relative_eq!(size, 12.0 * ZOOM);
    }
}
