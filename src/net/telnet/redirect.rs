//! Sends a browser that came to the telnet port on to the web page.
//!
//! The greeting goes out before a request can arrive, and browsers show nothing of a response
//! that starts that way. They do try again, so the address is remembered, and its next
//! connection gets a moment to speak first.

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::time::timeout;

const FORGET_AFTER: Duration = Duration::from_secs(60);
const REQUEST_TIMEOUT: Duration = Duration::from_millis(150);

/// Remembers the last browser that came to the telnet port, and words the answers to it. The port's
/// accept loop and all its links share one.
pub struct BrowserRedirect {
    web: Option<SocketAddr>,
    last_browser: Mutex<Option<Browser>>,
}

struct Browser {
    address: IpAddr,
    seen: Instant,
}

impl BrowserRedirect {
    pub fn new(web: Option<SocketAddr>) -> Self {
        Self { web, last_browser: Mutex::default() }
    }

    /// Notes the browser's address, and returns the text for a request that came after the
    /// greeting.
    pub fn after_greeting(&self, stream: &TcpStream) -> String {
        let from = stream.peer_addr().ok().map(|peer| peer.ip().to_canonical());
        *self.last_browser.lock() = from.map(|address| Browser { address, seen: Instant::now() });
        format!("\r\n{}", words(self.page(stream)))
    }

    /// Returns whether the last browser request was a recent one from this address, and forgets it.
    pub fn expects(&self, from: IpAddr) -> bool {
        let last = self.last_browser.lock().take_if(|browser| browser.address == from);
        last.is_some_and(|browser| browser.seen.elapsed() < FORGET_AFTER)
    }

    /// Returns an HTTP response if the client opens with a browser's request.
    pub async fn before_greeting(&self, stream: &TcpStream) -> Option<String> {
        let mut opening = [0; 5];
        timeout(REQUEST_TIMEOUT, stream.peek(&mut opening)).await.ok()?.ok()?;
        if &opening != b"GET /" {
            return None;
        }
        let page = self.page(stream);
        let status = match &page {
            Some(page) => format!("302 Found\r\nLocation: {page}"),
            None => "400 Bad Request".into(),
        };
        let headers = "Content-Type: text/plain\r\nConnection: close";
        Some(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{}", words(page)))
    }

    fn page(&self, stream: &TcpStream) -> Option<String> {
        let mut web = self.web?;
        if web.ip().is_unspecified() {
            web.set_ip(stream.local_addr().ok()?.ip().to_canonical());
        }
        Some(format!("http://{web}/"))
    }
}

fn words(page: Option<String>) -> String {
    match page {
        Some(page) => format!("This port is for telnet. The web page is at {page}\r\n"),
        None => "This port is for telnet or nc, and this server has no web page.\r\n".into(),
    }
}
