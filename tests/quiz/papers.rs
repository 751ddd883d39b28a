//! What holds of every paper.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;
use std::time::Duration;

use poolbook::scenario::{Scenario, Summarizer};

use crate::graph::{Graph, Miss};
use crate::questions::question::{Kind, Question};
use crate::questions::race::Race;
use crate::questions::{self, guards};
use crate::support;

static PAPERS: LazyLock<Vec<[Question; 5]>> =
    LazyLock::new(|| (0..120).map(questions::paper).collect());

fn of_kind(kind: Kind) -> impl Iterator<Item = &'static Question> {
    PAPERS.iter().flatten().filter(move |question| question.kind == kind)
}

/// All that a student sees, and the letters that earn the mark.
fn promised(question: &Question) -> String {
    let Question { scenario, asks, timeline, choices, .. } = question;
    let choices: Vec<_> = choices.iter().map(|it| format!("{} {}", it.is_right, it.text)).collect();
    [scenario, asks, timeline.as_deref().unwrap_or_default(), &choices.join("\n")].join("\n")
}

/// If this fails, papers that are already printed would be marked wrongly. Mend the code, and leave
/// the file as it is.
#[test]
fn a_seed_gives_the_paper_that_it_always_has() {
    let stored = support::read("tests/quiz/stored-papers.txt");
    let far = [1 << 32, u64::MAX].map(|seed| (seed, questions::paper(seed)));
    let papers = (0..).zip(PAPERS.iter()).chain(far.iter().map(|(seed, paper)| (*seed, paper)));
    let lines = papers.map(|(seed, paper)| {
        let digests = paper.iter().map(|question| {
            let digest = hmac_sha256::Hash::hash(promised(question).as_bytes());
            format!(" {:08x}", u32::from_be_bytes(*digest.first_chunk().unwrap()))
        });
        format!("{seed}{}", digests.collect::<String>())
    });
    let lines: Vec<_> = lines.collect();
    assert_eq!(lines.len(), stored.lines().count());
    lines.iter().zip(stored.lines()).for_each(|(now, then)| assert_eq!(now, then));
}

#[test]
fn no_two_of_120_papers_have_the_same_scenarios() {
    let scenarios = PAPERS.iter().map(|paper| paper.each_ref().map(|it| &it.scenario));
    assert_eq!(scenarios.collect::<HashSet<_>>().len(), 120);
}

#[test]
fn a_paper_takes_out_two_different_guards() {
    for [_, _, schedule, guard, _] in PAPERS.iter() {
        assert!(schedule.key.run.without.is_some() && guard.key.run.without.is_some());
        assert_ne!(schedule.key.run.without, guard.key.run.without);
    }
}

#[test]
fn choices_differ_and_any_letter_may_be_right() {
    for (kind, choices, right) in [
        (Kind::Predict, 3, 1..=1),
        (Kind::Endings, 4, 2..=3),
        (Kind::Guard, 4, 1..=1),
        (Kind::Settings, 4, 1..=1),
    ] {
        for question in of_kind(kind) {
            let texts: HashSet<_> = question.choices.iter().map(|choice| &choice.text).collect();
            assert_eq!((question.choices.len(), texts.len()), (choices, choices));
            assert!(right.contains(&question.right_letters().count()), "{}", promised(question));
        }
        let letters: HashSet<_> = of_kind(kind).flat_map(Question::right_letters).collect();
        assert_eq!(letters.len(), choices);
    }
}

#[test]
fn wrong_choices_come_from_the_page_of_misconceptions() {
    let page = support::read("book/src/misconceptions.md");
    let headings: Vec<_> = page.lines().filter(|line| line.starts_with("## ")).collect();
    let mut used = BTreeSet::new();
    for question in PAPERS.iter().flatten() {
        let unexplained = question.choices.iter().filter(|it| it.is_right == it.myth.is_some());
        // One choice among the guards is a real guard.
        let allowed = usize::from(question.kind == Kind::Guard);
        assert_eq!(unexplained.count(), allowed, "{}", promised(question));
        used.extend(question.choices.iter().filter_map(|choice| Some(choice.myth?.saying)));
    }
    for saying in used {
        // This one shares a heading, and is shortened there.
        let saying = saying.replace("shutdownNow leaves running tasks", "leaves them");
        assert!(headings.iter().any(|it| it.contains(&format!("\"{saying}\""))), "{saying}");
    }
}

#[test]
fn every_idea_is_in_a_chapter() {
    for Question { key, .. } in PAPERS.iter().flatten() {
        assert!(support::path(format!("book/src/{}.md", key.idea.chapter)).is_file());
    }
}

#[test]
fn a_prediction_has_six_tasks_in_at_most_five_lines() {
    for question in of_kind(Kind::Predict) {
        let scenario: Scenario = question.scenario.parse().unwrap();
        assert_eq!(scenario.summarize(&Summarizer::new()).unwrap().offered, 6);
        assert!(question.scenario.lines().count() <= 5 && !scenario.has_race());
    }
}

#[test]
fn a_race_has_two_parts_and_each_right_ending_replays() {
    for question in of_kind(Kind::Endings) {
        assert_eq!(question.scenario.matches('|').count(), 1);
        for choice in question.choices.iter().filter(|choice| choice.is_right) {
            let scenario: Scenario = question.scenario.parse().unwrap();
            let played = scenario.replay(&choice.run.as_ref().unwrap().schedule).unwrap();
            let (stats, mut parts) = (&played.steps.last().unwrap().stats, choice.text.split("; "));
            let pool = format!("{}, {} worker", stats.state, stats.workers);
            assert!(parts.next().unwrap().starts_with(&pool), "{}", choice.text);
            for (tasks, status) in parts.map(|part| part.rsplit_once(' ').unwrap()) {
                assert!(
                    tasks.split(' ').all(|it| played.status(it).unwrap().to_string() == status)
                );
            }
        }
    }
}

#[test]
fn a_load_needs_three_to_eight_workers() {
    for question in of_kind(Kind::Settings) {
        let (_, load) = question.scenario.split_once('\n').unwrap();
        let (_, wait) = question.asks.split_once("wait more than ").unwrap();
        let wait = Duration::from_secs(wait.split_once('s').unwrap().0.parse().unwrap());
        let is_enough = |workers| {
            let fixed: Scenario =
                format!("pool core={workers} max={workers}\n{load}").parse().unwrap();
            let totals = fixed.summarize(&Summarizer::new()).unwrap();
            totals.completed == totals.offered && totals.wait.max <= wait
        };
        assert!(!is_enough(2) && is_enough(8), "{load}");
    }
}

#[test]
fn a_race_without_a_guard_breaks_with_one_preemption_and_not_with_none() {
    for race in guards::ALL.iter().flat_map(Race::all_without) {
        let (graph, schedule) = (Graph::of(&race), race.schedule());
        let turns: Vec<_> = schedule.split(' ').collect();
        assert_eq!(graph.replay(&turns), Ok(()));
        let preempts = |pair: &&[&str]| pair[0].contains(':') && pair[0][..2] != pair[1][..2];
        assert_eq!(turns.windows(2).filter(preempts).count(), 1);
        // So a student can read every name that they need off the paper.
        let mut events = turns.iter().filter_map(|turn| turn.split_once(':'));
        assert!(events.all(|(_, event)| race.harmless_timeline().contains(event)), "{schedule}");

        let mut whole_turns = vec![vec![]];
        while let Some(turns) = whole_turns.pop() {
            if graph.replay(&turns).expect_err("it needs a preemption") == Miss::StopsShort {
                let threads = ["t1", "t2", "w1", "w2", "w3"];
                whole_turns.extend(threads.map(|thread| [&turns[..], &[thread]].concat()));
            }
        }
    }
}
