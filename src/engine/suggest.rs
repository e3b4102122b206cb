//! Suggestions for misspelt names.

/// The tail of an error message that offers the closest known name, or nothing if none is close.
pub(crate) fn did_you_mean<S: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    // Comparing is quadratic, and nothing this long is a typo.
    if typed.len() > 64 {
        return String::new();
    }
    let typed = typed.to_ascii_lowercase();
    let likeness = |name: &str| {
        let name = name.to_ascii_lowercase();
        let is_part = typed.len() >= 3 && name.contains(&typed);
        let bonus = if is_part { 0.6 } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&typed, &name) + bonus
    };
    let mut best = (0.55, String::new());
    for name in known {
        let (name, score) = (name.as_ref(), likeness(name.as_ref()));
        if score > best.0 {
            best = (score, format!("; did you mean `{name}`?"));
        }
    }
    best.1
}

/// The complaint about a name that is none of those known.
pub(crate) fn no_such<S: AsRef<str>>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    format!("there is no {what} `{typed}`{}", did_you_mean(typed, known))
}

/// The place of a name among those known, in any letter case.
pub(crate) fn place_of<S: AsRef<str>>(
    what: &str,
    typed: &str,
    known: impl Iterator<Item = S> + Clone,
) -> Result<usize, String> {
    let place = (known.clone()).position(|name| name.as_ref().eq_ignore_ascii_case(typed));
    place.ok_or_else(|| no_such(what, typed, known))
}

/// As [`place_of`], for names that are few enough for the complaint to list as their owner's.
pub(crate) fn place_among(
    what: &str,
    typed: &str,
    known: &[&str],
    owner: &str,
) -> Result<usize, String> {
    place_of(what, typed, known.iter()).map_err(|_| {
        let all = if known.is_empty() { &["none"] } else { known };
        let separator = if all.iter().any(|it| it.contains(' ')) {
            ", "
        } else {
            " "
        };
        let (all, hint) = (all.join(separator), did_you_mean(typed, known));
        format!("no {what} `{typed}` ({owner} has: {all}){hint}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offers_only_close_names() {
        let known = ["step", "seek", "attr_forward_speed"];
        assert_eq!(did_you_mean("STPE", known), "; did you mean `step`?");
        assert!(did_you_mean("forward_speed", known).contains("attr_forward_speed"));
        assert_eq!(did_you_mean("banana", known), "");
    }
}
