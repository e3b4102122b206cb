//! One line of a vector file.

use std::fmt::{Debug, Display};
use std::str::FromStr;

pub struct Row<'t> {
    pub id: &'t str,
    pub rule: &'t str,
    pub inputs: &'t str,
    pub expected: &'t str,
}

impl<'t> Row<'t> {
    pub fn all(text: &'t str) -> impl Iterator<Item = Self> {
        let lines = text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines
            .skip(1)
            .map(|line| match line.split('\t').collect::<Vec<_>>()[..] {
                [id, rule, inputs, expected, _source] => Self {
                    id,
                    rule,
                    inputs,
                    expected,
                },
                _ => panic!("a row needs five columns: {line}"),
            })
    }

    pub fn text(&self, key: &str) -> &'t str {
        value(self.inputs, key).unwrap_or_else(|| panic!("{} has no `{key}`", self.id))
    }

    pub fn get<T: FromStr<Err: Debug>>(&self, key: &str) -> T {
        self.text(key).parse().unwrap()
    }

    pub fn int(&self, key: &str) -> i32 {
        self.get(key)
    }

    pub fn list(&self, key: &str) -> Vec<i32> {
        numbers(self.text(key))
    }

    pub fn xyz(&self, key: &str) -> [i32; 3] {
        self.list(key).try_into().unwrap()
    }

    pub fn points(&self, key: &str) -> Vec<[i32; 3]> {
        self.text(key)
            .split(';')
            .map(|point| numbers(point).try_into().unwrap())
            .collect()
    }

    /// Both ends of `FIRST..LAST`, or one number twice.
    pub fn range(&self, key: &str) -> std::ops::RangeInclusive<i32> {
        let text = self.text(key);
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        first.parse().unwrap()..=last.parse().unwrap()
    }

    /// Every expected pair that `actual` lacks or contradicts. An expected `?` matches anything.
    pub fn differences(&self, actual: &str) -> Vec<String> {
        let expected = match self.expected.strip_prefix("frames ") {
            Some(rest) => {
                let (frames, rest) = rest.split_once(';').unwrap_or((rest, ""));
                format!("frames={} {rest}", frames.trim().replace(' ', ","))
            }
            None => self.expected.to_owned(),
        };
        let differs = |pair: &&str| {
            let found = pair
                .split_once('=')
                .and_then(|(key, wanted)| Some((wanted, value(actual, key)?)));
            !found.is_some_and(|(wanted, got)| {
                let agrees = |(wanted, got): (&str, &str)| wanted == "?" || wanted == got;
                wanted.split(',').count() == got.split(',').count()
                    && wanted.split(',').zip(got.split(',')).all(agrees)
            })
        };
        let wrong = expected.split_whitespace().filter(differs);
        wrong
            .map(|pair| format!("{} ({}): expected {pair}, got {actual}", self.id, self.rule))
            .collect()
    }
}

fn value<'t>(pairs: &'t str, key: &str) -> Option<&'t str> {
    pairs
        .split_whitespace()
        .find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}

pub fn numbers(text: &str) -> Vec<i32> {
    text.split(',')
        .map(|number| number.trim().parse().unwrap())
        .collect()
}

pub fn joined(values: impl IntoIterator<Item: Display>) -> String {
    values
        .into_iter()
        .map(|value| value.to_string())
        .collect::<Vec<_>>()
        .join(",")
}
