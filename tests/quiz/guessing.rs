//! Someone who looks only at the form of the choices does about as well as someone who tosses a coin.

use std::collections::BTreeSet;

use crate::questions;
use crate::questions::question::{Choice, Kind, Question};

const SEEDS: u64 = 600;

/// Something to see in a choice without knowing the pool.
type Measure = fn(&Question, &Choice) -> usize;

const MEASURES: &[(&str, Measure)] = &[
    ("letter", |question, it| question.choices.iter().position(|c| c.text == it.text).unwrap()),
    ("length", |_, it| it.text.len()),
    ("likeness to the others", |question, it| {
        question.choices.iter().map(|other| likeness(&it.text, &other.text)).sum()
    }),
    ("likeness to the question", |question, it| likeness(&it.text, &question.asks)),
    ("core", |_, it| core(it)),
    ("max", |_, it| number_after("max=", it).unwrap_or(core(it))),
    ("queue", |_, it| number_after("queue=", it).unwrap_or(usize::MAX)),
    ("workers", |_, it| number_after(", ", it).unwrap_or(0)),
    ("handoff, or else core", |_, it| if has("handoff", it) == 1 { usize::MAX } else { core(it) }),
    ("handoff", |_, it| has("handoff", it)),
    ("scheduled", |_, it| has("scheduled", it)),
    ("core-timeout", |_, it| has("core-timeout", it)),
    ("TERMINATED", |_, it| has("TERMINATED", it)),
    ("code", |_, it| has("`", it)),
];

fn has(word: &str, choice: &Choice) -> usize {
    choice.text.contains(word).into()
}

fn core(choice: &Choice) -> usize {
    number_after("core=", choice).or(number_after("size=", choice)).unwrap_or(0)
}

fn number_after(label: &str, choice: &Choice) -> Option<usize> {
    choice.text.split_once(label)?.1.split([' ', '`']).next()?.parse().ok()
}

/// The percentage of their words that two texts share.
fn likeness(one: &str, other: &str) -> usize {
    let [one, other] = [one, other].map(|text| {
        let words = text.split([' ', ',', ';', '.', '`']).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect::<BTreeSet<_>>()
    });
    100 * one.intersection(&other).count() / one.union(&other).count()
}

/// The percentage of questions in which the choice at this place, from the least by the measure to
/// the most, is a right one. A tie is settled at random.
fn score(questions: &[Question], measure: Measure, place: usize) -> f64 {
    let odds = questions.iter().map(|question| {
        let mut sizes: Vec<_> = question.choices.iter().map(|it| measure(question, it)).collect();
        sizes.sort();
        let tied = question.choices.iter().filter(|it| measure(question, it) == sizes[place]);
        tied.clone().filter(|it| it.is_right).count() as f64 / tied.count() as f64
    });
    100.0 * odds.sum::<f64>() / questions.len() as f64
}

/// The margin is in percentage points. It holds both ways, as a choice that is seldom right can be
/// struck out.
fn assert_no_rule_helps(kind: Kind, margin: f64) {
    let questions: Vec<_> = (1..=SEEDS).map(|seed| questions::question(seed, kind)).collect();
    let chance = score(&questions, |_, _| 0, 0);
    let mut telling = Vec::new();
    for (name, measure) in MEASURES {
        let places = 0..questions[0].choices.len();
        let scores: Vec<_> = places.map(|place| score(&questions, *measure, place)).collect();
        println!("{}, by {name}: {scores:.0?}", kind.name());
        if scores.iter().any(|score| (score - chance).abs() > margin) {
            telling.push(name);
        }
    }
    assert!(telling.is_empty(), "far from the {chance:.0}% of chance: {telling:?}");
}

#[test]
fn settings_cannot_be_guessed() {
    assert_no_rule_helps(Kind::Settings, 10.0);
}

#[test]
fn a_prediction_cannot_be_guessed() {
    assert_no_rule_helps(Kind::Predict, 10.0);
}

#[test]
fn a_guard_cannot_be_guessed() {
    assert_no_rule_helps(Kind::Guard, 10.0);
}

/// Most misconceptions predict too many workers, so the ending with the most is less often right.
#[test]
fn endings_are_only_hinted_at() {
    assert_no_rule_helps(Kind::Endings, 15.0);
}
