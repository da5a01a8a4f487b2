//! A line as words. An ordinary command gets there without an allocation.

use std::borrow::Cow;

use smallvec::SmallVec;

/// A line, both as typed and as lower-case words.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub text: &'a str,
    pub words: &'a [&'a str],
}

pub(super) fn lower_case(text: &str) -> Cow<'_, str> {
    let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
    if has_capitals { text.to_ascii_lowercase().into() } else { text.into() }
}

pub(super) fn words(text: &str) -> SmallVec<[&str; 3]> {
    if text.is_ascii() {
        text.split_ascii_whitespace().collect()
    } else {
        text.split_whitespace().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_kind_of_space_parts_words_and_case_is_ignored() {
        for line in ["tell bob hi there", " TELL  Bob hi there ", "tell\u{3000}bob\u{a0}hi there"] {
            assert_eq!(words(&lower_case(line))[..], ["tell", "bob", "hi", "there"]);
        }
    }
}
