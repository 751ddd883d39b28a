//! A lab's page in the book. The title, the time, the rubric and the hints are all read from it,
//! so what a student is told and what is graded cannot drift apart.
//!
//! Chapter: book/src/instructors.md

use include_dir::{Dir, include_dir};

use super::catalogue::Lab;
use super::marks::Check;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/book/src/labs");

const HINTS: &str = "\n## Hints\n";

pub struct Handout(&'static str);

fn page(name: &str) -> &'static str {
    let page = PAGES.get_file(format!("{name}.md")).and_then(|file| file.contents_utf8());
    page.expect("every lab has a page")
}

impl Handout {
    pub fn of(lab: &Lab) -> Self {
        Self(page(lab.name))
    }

    pub fn title(&self) -> &'static str {
        self.0.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub fn minutes(&self) -> &'static str {
        between(self.0, "*About ", " minutes").expect("a handout says how long it takes")
    }

    /// The rows of the table whose second column is points.
    pub fn rubric(&self) -> Vec<Check> {
        let row = |line: &'static str| {
            let mut cells = line.strip_prefix('|')?.split('|').map(str::trim);
            let name = cells.next()?.trim_matches('`');
            Some(Check { name, points: cells.next()?.parse().ok()?, says: cells.next()? })
        };
        self.0.lines().filter_map(row).collect()
    }

    pub fn hints(&self) -> Vec<String> {
        let (_, hints) = self.0.split_once(HINTS).expect("a handout has hints");
        let folded = hints.split("<details>").skip(1);
        folded
            .filter_map(|hint| Some(unlinked(between(hint, "</summary>", "</details>")?.trim())))
            .collect()
    }

    /// The page without its hints, and then what the labs' own page says about working on one.
    pub fn for_folder(&self) -> String {
        let (text, _) = self.0.split_once(HINTS).expect("a handout has hints");
        let shared = between(page("index"), "<!-- every handout -->", "<!-- end -->");
        unlinked(&format!("{text}\n{}\n", shared.expect("the labs' page has that part").trim()))
    }
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// Links to other pages of the book lead nowhere in a lab folder, so only their words are kept.
fn unlinked(mut markdown: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = markdown.split_once("](") {
        let (outside, words) = before.rsplit_once('[').unwrap_or((before, ""));
        plain.extend([outside, words]);
        markdown = after.split_once(')').map_or("", |(_, rest)| rest);
    }
    plain + markdown
}
