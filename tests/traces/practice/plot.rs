//! A line plot in the book's drawing classes, which take their colours from the reader's theme.

const WIDTH: usize = 700;
const HEIGHT: usize = 270;
const LEFT: usize = 50;
const RIGHT: usize = WIDTH - 20;
const TOP: usize = 30;
const BOTTOM: usize = HEIGHT - 45;

/// Runs from zero.
pub struct Axis {
    pub title: &'static str,
    pub end: usize,
    pub step: usize,
}

pub struct Line {
    pub label: &'static str,
    pub class: &'static str,
    pub points: Vec<(usize, usize)>,
    pub label_at: (usize, usize),
}

pub struct Plot {
    /// For a reader who cannot see it.
    pub description: &'static str,
    pub x: Axis,
    pub y: Axis,
    /// A shaded stretch of the x axis: its label, start and end.
    pub band: (&'static str, usize, usize),
}

impl Plot {
    pub fn draw(&self, lines: &[Line]) -> String {
        let mut parts = vec![format!(
            r#"<svg class="drawing" xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" role="img" aria-label="{}">"#,
            self.description
        )];
        parts.extend(self.band());
        parts.extend(self.axes());
        for Line { label, class, points, label_at } in lines {
            let points = points.iter().map(|&(x, y)| format!("{},{}", self.left(x), self.top(y)));
            let points = points.collect::<Vec<_>>().join(" ");
            parts.push(format!(
                r#"<polyline class="line {class}" style="stroke-width:2.5" points="{points}"/>"#
            ));
            parts.push(text(class, "start", self.left(label_at.0), self.top(label_at.1), label));
        }
        parts.push("</svg>".into());
        parts.join("\n")
    }

    fn band(&self) -> [String; 2] {
        let (label, from, to) = (self.band.0, self.left(self.band.1), self.left(self.band.2));
        let (width, height) = (to - from, BOTTOM - TOP);
        [
            format!(
                r#"<rect class="box" style="stroke:none" x="{from}" y="{TOP}" width="{width}" height="{height}"/>"#
            ),
            text("muted", "middle", from + width / 2, TOP + 18, label),
        ]
    }

    fn axes(&self) -> Vec<String> {
        let mut path = format!("M{LEFT} {TOP}V{BOTTOM}H{RIGHT}");
        let mut parts = vec![
            text("", "start", LEFT - 35, TOP - 14, self.y.title),
            text("", "middle", (LEFT + RIGHT) / 2, HEIGHT - 5, self.x.title),
        ];
        for x in (0..=self.x.end).step_by(self.x.step) {
            path += &format!("M{} {BOTTOM}v5", self.left(x));
            parts.push(text("muted", "middle", self.left(x), BOTTOM + 20, &x.to_string()));
        }
        for y in (0..=self.y.end).step_by(self.y.step) {
            path += &format!("M{LEFT} {}h-5", self.top(y));
            parts.push(text("muted", "end", LEFT - 9, self.top(y) + 5, &y.to_string()));
        }
        parts.push(format!(r#"<path class="line muted" d="{path}"/>"#));
        parts
    }

    fn left(&self, x: usize) -> usize {
        assert!(x <= self.x.end, "{x} is off the plot");
        LEFT + (RIGHT - LEFT) * x / self.x.end
    }

    fn top(&self, y: usize) -> usize {
        assert!(y <= self.y.end, "{y} is off the plot");
        BOTTOM - (BOTTOM - TOP) * y / self.y.end
    }
}

fn text(class: &str, anchor: &str, x: usize, y: usize, words: &str) -> String {
    format!(r#"<text class="{class}" text-anchor="{anchor}" x="{x}" y="{y}">{words}</text>"#)
}
