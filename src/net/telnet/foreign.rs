//! Recognises the openings of other protocols. Nothing that follows one may run, because a web page
//! can make a browser post lines of its choosing to any port.

pub fn is_http(first_line: &[u8]) -> bool {
    let methods = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"];
    let has_path = |method: &&str| {
        first_line.strip_prefix(method.as_bytes()).is_some_and(|rest| rest.starts_with(b" /"))
    };
    methods.iter().any(has_path) || last_word(first_line).starts_with(b"HTTP/")
}

/// Recognises SSH, Redis, a PROXY header, RTSP and SIP.
pub fn is_other_text(first_line: &[u8]) -> bool {
    let relatives: [&[u8]; 2] = [b"RTSP/", b"SIP/"];
    matches!(first_line, [b'S', b'S', b'H', b'-', b'1' | b'2', b'.', ..] | [b'*', b'0'..=b'9', ..])
        || first_line.starts_with(b"PROXY TCP")
        || relatives.iter().any(|name| last_word(first_line).starts_with(name))
}

/// Recognises TLS, RDP, SOCKS 5 and the many protocols that start with a length, from their first
/// two bytes.
pub fn is_binary(first_bytes: &[u8]) -> bool {
    matches!(first_bytes, [0x16, 0x03] | [0x03, 0x00] | [0x05, 0x01..=0x03] | [0x00, 0x00])
}

fn last_word(line: &[u8]) -> &[u8] {
    line.rsplit(|&byte| byte == b' ').next().unwrap_or_default()
}
