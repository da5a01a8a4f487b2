//! Writes a JSON object field by field: a [`Plain`] value directly, and any other through serde.

use std::mem;

use serde::Serialize;

use super::plain::{Plain, enclose};

/// Adds fields whose values are [`Plain`]. Each key becomes one constant with its punctuation.
macro_rules! plain_fields {
    ($object:expr, { $($key:literal: $value:expr),+ $(,)? }) => {
        $object$(.plain(concat!(",\"", $key, "\":"), $value))+
    };
}

pub(super) use plain_fields;

/// It holds the caller's buffer until the line is written.
pub struct Object(Vec<u8>);

impl Object {
    /// A top-level object of the given `type`, on a line of its own.
    #[inline(always)]
    pub fn line(out: &mut Vec<u8>, r#type: &'static str, fields: impl FnOnce(&mut Self)) {
        let mut object = Self(mem::take(out));
        object.in_braces(|object| fields(plain_fields!(object, { "type": r#type })));
        *out = object.0;
        out.push(b'\n');
    }

    pub fn field(&mut self, key: &'static str, value: impl Serialize) -> &mut Self {
        // Only a failing writer or a map with keys that are not strings could fail.
        let _ = serde_json::to_writer(&mut self.key(key).0, &value);
        self
    }

    #[inline(always)]
    pub fn optional(&mut self, key: &'static str, value: Option<impl Serialize>) -> &mut Self {
        if let Some(value) = value {
            self.field(key, value);
        }
        self
    }

    /// For [`plain_fields`].
    #[inline(always)]
    pub fn plain(&mut self, punctuated_key: &'static str, value: impl Plain) -> &mut Self {
        self.0.extend_from_slice(punctuated_key.as_bytes());
        value.write(&mut self.0);
        self
    }

    #[inline(always)]
    pub fn object(&mut self, key: &'static str, fields: impl FnOnce(&mut Self)) -> &mut Self {
        self.key(key).in_braces(fields)
    }

    #[inline(always)]
    fn key(&mut self, key: &'static str) -> &mut Self {
        self.0.extend_from_slice(b",\"");
        self.0.extend_from_slice(key.as_bytes());
        self.0.extend_from_slice(b"\":");
        self
    }

    #[inline(always)]
    fn in_braces(&mut self, fields: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.0.len();
        fields(self);
        enclose(b"{}", start, &mut self.0);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::super::plain::List;
    use super::*;

    #[test]
    fn lists_and_inner_objects_get_their_commas() {
        let mut out = b"before ".to_vec();
        Object::line(&mut out, "t", |it| {
            plain_fields!(it, { "a": List([0_u8; 0]), "b": List([1_u8, 20]) })
                .object("c", |_| {})
                .object("d", |d| _ = d.field("e", "\""));
        });
        let object = r#"{"type":"t","a":[],"b":[1,20],"c":{},"d":{"e":"\""}}"#;
        assert_eq!(String::from_utf8(out).unwrap(), format!("before {object}\n"));
    }
}
