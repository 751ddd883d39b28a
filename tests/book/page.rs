//! A page of the book, with its includes filled in as mdBook fills them.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support;

pub struct Page {
    /// From the top of the repository.
    pub path: String,
    pub source: String,
}

/// One `{{#include FILE:PART}}`.
pub struct Include<'a> {
    pub directive: &'a str,
    /// From the top of the repository.
    pub file: String,
    pub part: &'a str,
}

/// A fenced block of code.
pub struct Block {
    pub language: String,
    pub text: String,
    /// Whether nothing stands between this block and the one before.
    pub follows_a_block: bool,
}

pub fn all() -> Vec<Page> {
    support::files("book/src", "md").into_iter().map(Page::read).collect()
}

impl Page {
    pub fn read(path: impl Into<String>) -> Self {
        let path = path.into();
        Self { source: support::read(&path), path }
    }

    /// Where a path written on this page leads, from the top of the repository.
    pub fn resolve(&self, relative: &str) -> String {
        let mut parts: Vec<_> = self.path.split('/').collect();
        parts.pop();
        for part in relative.split('/') {
            match part {
                "." => {}
                ".." if !parts.is_empty() => _ = parts.pop(),
                name => parts.push(name),
            }
        }
        parts.join("/")
    }

    pub fn includes(&self) -> impl Iterator<Item = Include<'_>> {
        const OPEN: &str = "{{#include ";
        self.source.match_indices(OPEN).map(|(start, _)| {
            let rest = &self.source[start..];
            let directive = &rest[..rest.find("}}").map_or(rest.len(), |end| end + 2)];
            let target = directive[OPEN.len()..].trim_end_matches('}').trim();
            let (file, part) = target.split_once(':').unwrap_or((target, ""));
            Include { directive, file: self.resolve(file), part }
        })
    }

    /// An include that fails is left empty: the test of includes reports it.
    pub fn expanded(&self) -> String {
        self.includes().fold(self.source.clone(), |text, include| {
            text.replace(include.directive, &include.text().unwrap_or_default())
        })
    }
}

impl Include<'_> {
    pub fn text(&self) -> Result<String, String> {
        let whole = fs::read_to_string(support::path(&self.file)).map_err(|why| why.to_string())?;
        let lines: Vec<_> = whole.lines().collect();
        let text = match (self.file.ends_with(".snap"), self.part) {
            (true, "4:") if lines.get(2) == Some(&"---") => lines[3..].join("\n"),
            (true, "4:") => return Err("the snapshot's header is not three lines".into()),
            (true, _) => return Err("a snapshot is included whole, as NAME.snap:4:".into()),
            (false, "") => lines.join("\n"),
            (false, anchor) => between_anchors(&lines, anchor)?,
        };
        if text.trim().is_empty() { Err("it is empty".into()) } else { Ok(text) }
    }
}

fn between_anchors(lines: &[&str], anchor: &str) -> Result<String, String> {
    let place_of = |marker: &str| {
        let is_it = |line: &&str| {
            line.split_once(marker).and_then(|(_, rest)| rest.split_whitespace().next())
                == Some(anchor)
        };
        match lines.iter().filter(|line| is_it(line)).count() {
            1 => Ok(lines.iter().position(is_it).unwrap()),
            count => Err(format!("`{marker} {anchor}` is there {count} times")),
        }
    };
    let inside = lines.get(place_of("ANCHOR:")? + 1..place_of("ANCHOR_END:")?).unwrap_or_default();
    let shown: Vec<_> = inside.iter().filter(|line| !line.contains("ANCHOR")).copied().collect();
    Ok(shown.join("\n"))
}

pub fn parse(markdown: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_HEADING_ATTRIBUTES;
    Parser::new_ext(markdown, options | Options::ENABLE_FOOTNOTES)
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut is_inside, mut follows_a_block) = (Vec::<Block>::new(), false, false);
    for event in parse(markdown) {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let language = match kind {
                    CodeBlockKind::Fenced(language) => language.to_string(),
                    CodeBlockKind::Indented => String::new(),
                };
                blocks.push(Block { language, text: String::new(), follows_a_block });
                is_inside = true;
            }
            Event::Text(text) if is_inside => blocks.last_mut().unwrap().text.push_str(&text),
            Event::End(TagEnd::CodeBlock) => (is_inside, follows_a_block) = (false, true),
            _ => follows_a_block = false,
        }
    }
    blocks
}
