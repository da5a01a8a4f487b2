//! Writes the outermost object of a reply.
//!
//! serde checks every key and word for characters to escape, which would be a tenth of the server's
//! work for a command. The keys and words here are fixed, so they are copied as they are.

use serde::Serialize;

/// Appends the fields of one JSON object to a line. A key or a word must have nothing to escape.
pub(super) struct Object<'a> {
    line: &'a mut Vec<u8>,
}

impl<'a> Object<'a> {
    pub fn of_type(word: &'static str, line: &'a mut Vec<u8>) -> Self {
        line.extend_from_slice(b"{\"type\":");
        let mut object = Self { line };
        object.quote(word);
        object
    }

    pub fn word(&mut self, key: &'static str, word: &'static str) {
        self.key(key);
        self.quote(word);
    }

    pub fn words(&mut self, key: &'static str, words: impl Iterator<Item = &'static str>) {
        self.key(key);
        self.line.push(b'[');
        for (index, word) in words.enumerate() {
            if index > 0 {
                self.line.push(b',');
            }
            self.quote(word);
        }
        self.line.push(b']');
    }

    pub fn value(&mut self, key: &'static str, value: impl Serialize) {
        self.key(key);
        self.serialize(value);
    }

    /// Adds the fields of a struct, which must have at least one.
    pub fn fields_of(&mut self, fields: impl Serialize) {
        let opening_brace = self.line.len();
        self.serialize(fields);
        // The struct's own braces go, so that its fields continue this object.
        self.line[opening_brace] = b',';
        self.line.pop();
    }

    pub fn end_line(self) {
        self.line.extend_from_slice(b"}\n");
    }

    fn key(&mut self, key: &'static str) {
        self.line.push(b',');
        self.quote(key);
        self.line.push(b':');
    }

    fn quote(&mut self, word: &'static str) {
        self.line.push(b'"');
        self.line.extend_from_slice(word.as_bytes());
        self.line.push(b'"');
    }

    fn serialize(&mut self, value: impl Serialize) {
        // Only a failing writer or a map with keys that are not strings could fail.
        let _ = serde_json::to_writer(&mut *self.line, &value);
    }
}
