//! Writes a JSON object field by field.
//!
//! serde scans every string for characters to escape, and most of a game's reply is the server's
//! own literals. Those are copied as they are here. All other values still go through serde.

use std::mem;

use serde::Serialize;

pub struct Object<'a> {
    out: &'a mut Vec<u8>,
    /// What comes before the next key.
    opener: u8,
}

impl Object<'_> {
    /// A top-level object of the given `type`, on a line of its own.
    #[inline]
    pub fn line(out: &mut Vec<u8>, r#type: &'static str, fields: impl FnOnce(&mut Object)) {
        fields(Object { out, opener: b'{' }.word("type", r#type));
        out.extend_from_slice(b"}\n");
    }

    #[inline]
    pub fn field(&mut self, key: &'static str, value: impl Serialize) -> &mut Self {
        self.key(key);
        // Only a failing writer or a map with keys that are not strings could fail.
        let _ = serde_json::to_writer(&mut *self.out, &value);
        self
    }

    #[inline]
    pub fn optional(&mut self, key: &'static str, value: Option<impl Serialize>) -> &mut Self {
        if let Some(value) = value {
            self.field(key, value);
        }
        self
    }

    #[inline]
    pub fn word(&mut self, key: &'static str, word: &'static str) -> &mut Self {
        self.key(key);
        self.literal(word);
        self
    }

    #[inline]
    pub fn words(&mut self, key: &'static str, words: impl Iterator<Item = &'static str>) {
        self.key(key);
        self.out.push(b'[');
        words.enumerate().for_each(|(index, word)| {
            self.out.extend((index > 0).then_some(b','));
            self.literal(word);
        });
        self.out.push(b']');
    }

    /// A field that is an object of at least one field.
    #[inline]
    pub fn object(&mut self, key: &'static str, fields: impl FnOnce(&mut Object)) -> &mut Self {
        self.key(key);
        fields(&mut Object { out: self.out, opener: b'{' });
        self.out.push(b'}');
        self
    }

    #[inline(always)]
    fn key(&mut self, key: &'static str) {
        self.out.push(mem::replace(&mut self.opener, b','));
        self.literal(key);
        self.out.push(b':');
    }

    #[inline(always)]
    fn literal(&mut self, text: &'static str) {
        debug_assert!(!text.contains(['"', '\\']));
        self.out.push(b'"');
        self.out.extend_from_slice(text.as_bytes());
        self.out.push(b'"');
    }
}
