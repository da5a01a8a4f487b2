//! A class or a team.
//!
//! A group is only a label on its players, so it exists while it has a member.

use std::fmt;

use super::Name;
use crate::tools::Line;

/// A group's name. Names that differ only in letter case are one group.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group(Name);

impl Group {
    pub fn new(label: &str) -> Self {
        let line = Line::clean(label.as_bytes());
        let shown = line.as_str().trim();
        Self(Name::stored(shown, &Name::fold(shown)))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
