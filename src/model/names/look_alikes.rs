//! Finds names that a reader could take for each other, by the skeletons of Unicode's UTS 39.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use unicode_security::skeleton;

use super::Name;

/// A set of names, indexed by hashes of how they look. The store keeps the names that have a
/// password in one, so that a new name cannot imitate them.
#[derive(Default)]
pub struct LookAlikes {
    entries: BTreeSet<(u64, Name)>,
}

impl LookAlikes {
    pub fn insert(&mut self, name: &Name) {
        for look in looks(name) {
            self.entries.insert((look, name.clone()));
        }
    }

    /// The name must be spelled as when it was inserted.
    pub fn remove(&mut self, name: &Name) {
        for look in looks(name) {
            self.entries.remove(&(look, name.clone()));
        }
    }

    pub fn has_other_like(&self, name: &Name) -> bool {
        looks(name).into_iter().any(|look| {
            // The empty name sorts first, so the range starts at the first name with this look.
            let onwards = self.entries.range((look, Name::stored("", ""))..);
            let mut alike = onwards.take_while(|(other_look, _)| *other_look == look);
            alike.any(|(_, other)| other != name)
        })
    }
}

impl<'a> FromIterator<&'a Name> for LookAlikes {
    fn from_iter<I: IntoIterator<Item = &'a Name>>(names: I) -> Self {
        let mut set = Self::default();
        for name in names {
            set.insert(name);
        }
        set
    }
}

/// Hashes how a name looks, both in lower case and as shown, since some letters resemble others
/// only as capitals.
fn looks(name: &Name) -> [u64; 2] {
    let as_shown = Name::fold(&skeleton(name.as_str()).collect::<String>());
    [name.key(), &as_shown].map(|text| {
        let mut hasher = DefaultHasher::new();
        for letter in skeleton(text) {
            letter.hash(&mut hasher);
        }
        hasher.finish()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_name_with_the_same_look_is_found() {
        let name = |text: &str| text.parse::<Name>().unwrap();
        let mut set: LookAlikes = ["anna", "bob", "Bill", "José"].map(name).iter().collect();
        for alike in ["ann\u{430}", "\u{410}NNA", "\u{412}ob", "b0b", "BiIl"] {
            assert!(set.has_other_like(&name(alike)), "{alike}");
        }
        for other in ["ANNA", "anne", "Анна", "Jose", "bob2"] {
            assert!(!set.has_other_like(&name(other)), "{other}");
        }
        set.remove(&name("anna"));
        assert!(!set.has_other_like(&name("ann\u{430}")));
    }
}
