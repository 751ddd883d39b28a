//! Cutting a mechanism out of one of the pool's files.
//!
//! This works on lines, which keeps the comments and the layout. It reads only our own source, and
//! relies on rustfmt: an item ends at the indentation where it began.
//!
//! Chapter: book/src/instructors.md

/// What to take from a file in `src/pool`.
pub struct Cut {
    pub file: &'static str,
    /// `Type::method`, or the name of a constant, or of a type with all its `impl` blocks.
    names: &'static [&'static str],
    /// Whether the file's private functions go too.
    with_helpers: bool,
}

/// A file, cut in two.
#[derive(Default)]
pub struct Pieces {
    /// What stays, with each cut method of `Pool` now calling the student's.
    pub rest: String,
    /// What was cut.
    pub answer: String,
    /// The same, with `todo!()` for each body, and without the helpers.
    pub starter: String,
}

impl Cut {
    pub const fn of(file: &'static str, names: &'static [&'static str]) -> Self {
        Self { file, names, with_helpers: true }
    }

    pub const fn without_helpers(self) -> Self {
        Self { with_helpers: false, ..self }
    }

    pub fn apply(&self, source: &str) -> Pieces {
        let lines: Vec<_> = source.lines().filter(|line| !line.contains("// ANCHOR")).collect();
        let mut pieces = Pieces::default();
        for item in items(&lines) {
            if item.head().starts_with("impl") {
                pieces.push(self.cut_block(&item));
            } else if self.names.contains(&item.name()) {
                let (whole, name) = (item.whole(), item.name());
                let is_shared = item.head().starts_with("pub");
                let rest = format!("pub(crate) use super::yours::{name};\n");
                let rest = if is_shared { rest } else { String::new() };
                pieces.push(Pieces { rest, answer: whole.clone(), starter: whole });
            } else {
                pieces.push(self.cut_other(&item));
            }
        }
        pieces
    }

    fn cut_block(&self, block: &Item) -> Pieces {
        let owner = block.head().trim_end_matches(['{', '}', ' ']).trim_end_matches("<'_>");
        let owner = owner.rsplit(' ').next().unwrap_or_default();
        let mut inside = Pieces::default();
        for method in items(block.code.get(1..block.code.len() - 1).unwrap_or_default()) {
            let is_named = self.names.contains(&&*format!("{owner}::{}", method.name()));
            let is_used_outside = !method.is_helper() || block.head().contains(" for ");
            if is_named || (self.names.contains(&owner) && is_used_outside) {
                let rest = if owner == "Pool" { method.forwarded() } else { String::new() };
                let starter = method.with_body("todo!()");
                inside.push(Pieces { rest, answer: method.whole(), starter });
            } else if block.head().contains(" for ") {
                return Pieces { rest: block.whole(), ..Pieces::default() };
            } else {
                inside.push(self.cut_other(&method));
            }
        }
        let wrap = |methods: String| match methods.trim_end() {
            "" => String::new(),
            methods => format!("{}\n{methods}\n}}\n", block.head()),
        };
        Pieces {
            rest: wrap(inside.rest),
            answer: wrap(inside.answer),
            starter: wrap(inside.starter),
        }
    }

    fn cut_other(&self, item: &Item) -> Pieces {
        if self.with_helpers && item.is_helper() {
            Pieces { answer: item.whole(), ..Pieces::default() }
        } else {
            Pieces { rest: item.whole(), ..Pieces::default() }
        }
    }
}

impl Pieces {
    /// Adds `next`, leaving a blank line between items.
    pub fn push(&mut self, next: Self) {
        let all = [&mut self.rest, &mut self.answer, &mut self.starter];
        for (text, more) in all.into_iter().zip([next.rest, next.answer, next.starter]) {
            if !text.is_empty() && !more.is_empty() {
                text.push('\n');
            }
            text.push_str(&more);
        }
    }
}

struct Item<'a> {
    /// Its comments and attributes.
    lead: &'a [&'a str],
    code: &'a [&'a str],
}

fn items<'a>(mut lines: &'a [&'a str]) -> Vec<Item<'a>> {
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let is_code = |line: &&str| !line.is_empty() && !line.trim_start().starts_with(['/', '#']);
    let mut items = Vec::new();
    while let Some(start) = lines.iter().position(is_code) {
        let (lead, rest) = lines.split_at(start);
        let is_last =
            |line: &&str| indentation(line) == indentation(rest[0]) && line.ends_with([';', '}']);
        let length = rest.iter().position(is_last).map_or(rest.len(), |last| last + 1);
        items.push(Item { lead, code: &rest[..length] });
        lines = &rest[length..];
    }
    items
}

impl Item<'_> {
    fn head(&self) -> &str {
        self.code[0].trim_start()
    }

    fn name(&self) -> &str {
        let mut words = self.head().split(|c: char| !c.is_alphanumeric() && c != '_');
        words.find(|word| ["fn", "struct", "const"].contains(word));
        words.next().unwrap_or_default()
    }

    fn is_helper(&self) -> bool {
        self.head().starts_with("fn ")
    }

    fn whole(&self) -> String {
        self.after_lead(self.code)
    }

    fn after_lead(&self, code: &[&str]) -> String {
        let lead = self.lead.iter().skip_while(|line| line.is_empty());
        lead.chain(code).map(|line| format!("{line}\n")).collect()
    }

    fn signature(&self) -> String {
        let code = self.code.join("\n");
        code.split(" {").next().unwrap_or_default().replace(", mut ", ", ")
    }

    fn with_body(&self, body: &str) -> String {
        self.after_lead(&[&format!("{} {{\n        {body}\n    }}", self.signature())])
    }

    fn forwarded(&self) -> String {
        let signature = self.signature();
        let before_colons = signature.rsplit_once(": ").map(|(before, _)| before.split(": "));
        let parameters = before_colons.into_iter().flatten().filter_map(|it| it.rsplit(' ').next());
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        self.with_body(&format!("super::kit::yours!(self.{}({parameters}))", self.name()))
    }
}
