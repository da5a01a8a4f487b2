//! Adds the headers that every HTTP response has.

use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                      connect-src 'self'";
const HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub async fn add_headers(request: HeaderMap, mut response: Response) -> Response {
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy(&request));
    for (name, text) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(text));
    }
    // An idle connection would hold one of the few descriptors that HTTP has.
    response.headers_mut().entry(header::CONNECTION).or_insert(HeaderValue::from_static("close"));
    response
}

/// Returns the Content-Security-Policy. Safari 15 does not count a WebSocket as `'self'`, so the
/// policy also names this host's WebSocket addresses.
fn policy(request: &HeaderMap) -> HeaderValue {
    let host = request.get(header::HOST).and_then(|host| host.to_str().ok());
    if let Some(host) = host
        && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c))
        && let Ok(with_host) = format!("{POLICY} ws://{host} wss://{host}").parse()
    {
        return with_host;
    }
    HeaderValue::from_static(POLICY)
}
