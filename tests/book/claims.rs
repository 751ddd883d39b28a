//! The appendix of claims is made from `claims.txt`, so that each link leads to its proof.

use std::fmt::Write;

use crate::links::id_of;
use crate::page::{self, Page};
use crate::support;

#[test]
fn every_claim_links_to_proofs_that_exist() {
    let (mut pages, models) = (page::all(), support::read("tests/loom/models.rs"));
    // An appendix may show a proof again. The link is to where it is explained.
    let appendices = ["misconceptions", "guards", "reference", "introduction", "exam"];
    pages.sort_by_key(|page| {
        appendices.iter().any(|name| page.path.ends_with(&format!("/{name}.md")))
    });

    let (list, mut tables) = (support::read("tests/book/claims.txt"), String::new());
    for line in list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [claim, trace, model, guard] = line.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            write!(
                tables,
                "\n## {line}\n\n| Claim and trace | loom model | Guard |\n|---|---|---|\n"
            )
            .unwrap();
            continue;
        };
        let trace = section_with(&pages, &format!("/{trace}.snap"));
        let link = |name: &str, to: &dyn Fn() -> String| {
            if name.is_empty() {
                String::new()
            } else {
                format!("[{}]({})", name.replace('_', " "), to())
            }
        };
        let model = link(model, &|| {
            assert!(models.contains(&format!("pub fn {model}()")), "there is no model {model}");
            section_with(&pages, "tests/loom/main.rs:models")
        });
        let guard = link(guard, &|| section_with(&pages, &format!("/{guard}.patch}}")));
        writeln!(tables, "| [{claim}]({trace}) | {model} | {guard} |").unwrap();
    }
    for patch in support::files("tests/mutants/patches", "patch") {
        let guard = patch.rsplit('/').next().unwrap().trim_end_matches(".patch");
        assert!(tables.contains(&format!("[{guard}]")), "no claim rests on {guard}");
    }
    support::snapshot("tables/claims", tables.trim_start());
}

/// A link to the first section that has this text in it.
fn section_with(pages: &[Page], text: &str) -> String {
    let found = pages.iter().find_map(|page| Some((page, page.source.find(text)?)));
    let (page, place) = found.unwrap_or_else(|| panic!("no page shows {text}"));
    let heading = page.source[..place].lines().rfind(|line| line.starts_with('#')).unwrap();
    format!("{}#{}", &page.path["book/src/".len()..], id_of(heading.trim_start_matches('#')))
}
