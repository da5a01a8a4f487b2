//! Writes a JSON object field by field.
//!
//! Most of a game's reply is the server's own words and small numbers. Through serde they cost
//! more than the turn itself, so they are [`Plain`] here. All other values go through serde.
//! The methods are inlined so that each key is copied as a constant.

use std::mem;

use serde::Serialize;

pub struct Object<'a> {
    out: &'a mut Vec<u8>,
    /// What comes before the next key.
    opener: u8,
}

impl Object<'_> {
    /// A top-level object of the given `type`, on a line of its own.
    #[inline(always)]
    pub fn line(out: &mut Vec<u8>, r#type: &'static str, fields: impl FnOnce(&mut Object)) {
        fields(Object { out, opener: b'{' }.plain("type", r#type));
        out.extend_from_slice(b"}\n");
    }

    #[inline(always)]
    pub fn field(&mut self, key: &'static str, value: impl Serialize) -> &mut Self {
        self.key(key);
        // Only a failing writer or a map with keys that are not strings could fail.
        let _ = serde_json::to_writer(&mut *self.out, &value);
        self
    }

    #[inline(always)]
    pub fn optional(&mut self, key: &'static str, value: Option<impl Serialize>) -> &mut Self {
        if let Some(value) = value {
            self.field(key, value);
        }
        self
    }

    #[inline(always)]
    pub fn plain(&mut self, key: &'static str, value: impl Plain) -> &mut Self {
        self.key(key);
        value.write(self.out);
        self
    }

    #[inline(always)]
    pub fn plain_list(
        &mut self,
        key: &'static str,
        values: impl IntoIterator<Item: Plain>,
    ) -> &mut Self {
        self.key(key);
        self.out.push(b'[');
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.out.push(b',');
            }
            value.write(self.out);
        }
        self.out.push(b']');
        self
    }

    /// A field that is an object of at least one field.
    #[inline(always)]
    pub fn object(&mut self, key: &'static str, fields: impl FnOnce(&mut Object)) -> &mut Self {
        self.key(key);
        fields(&mut Object { out: self.out, opener: b'{' });
        self.out.push(b'}');
        self
    }

    #[inline(always)]
    fn key(&mut self, key: &'static str) {
        self.out.extend_from_slice(&[mem::replace(&mut self.opener, b','), b'"']);
        self.out.extend_from_slice(key.as_bytes());
        self.out.extend_from_slice(b"\":");
    }
}

/// A value that needs no escaping.
pub trait Plain {
    fn write(self, out: &mut Vec<u8>);
}

/// The lifetime keeps a player's words out.
impl Plain for &'static str {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        debug_assert!(!self.contains(['"', '\\']));
        out.push(b'"');
        out.extend_from_slice(self.as_bytes());
        out.push(b'"');
    }
}

impl Plain for bool {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        if self { out.extend_from_slice(b"true") } else { out.extend_from_slice(b"false") }
    }
}

impl Plain for u16 {
    fn write(self, out: &mut Vec<u8>) {
        if self >= 10 {
            (self / 10).write(out);
        }
        out.push(b'0' + (self % 10) as u8);
    }
}

impl Plain for u8 {
    fn write(self, out: &mut Vec<u8>) {
        u16::from(self).write(out);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn plain_values_read_as_serde_would_write_them() {
        fn assert_same(value: impl Plain + Serialize + Copy) {
            let mut out = Vec::new();
            value.write(&mut out);
            assert_eq!(String::from_utf8(out).unwrap(), json!(value).to_string());
        }
        (0..=u16::MAX).for_each(assert_same);
        (0..=u8::MAX).for_each(assert_same);
        [true, false].into_iter().for_each(assert_same);
        assert_same("move 7");
    }

    #[test]
    fn lists_and_inner_objects_get_their_commas() {
        let mut out = Vec::new();
        Object::line(&mut out, "t", |it| {
            it.plain_list("a", [0_u8; 0]).object("b", |b| _ = b.plain_list("c", [1_u8, 20]));
        });
        assert_eq!(out, b"{\"type\":\"t\",\"a\":[],\"b\":{\"c\":[1,20]}}\n");
    }
}
