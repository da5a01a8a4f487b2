//! Closes a socket so that the last output arrives. Closing a socket with unread input resets
//! the connection, and the reset can overtake what was just written.

use std::io::{Read, Write};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

const MAX_DRAINED: u64 = 64 * 1024;
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(1);

/// Shuts the sending side, then reads until the client closes too. The caller bounds the time.
pub async fn gracefully(stream: &mut TcpStream) {
    if stream.shutdown().await.is_ok() {
        let _ = tokio::io::copy(&mut stream.take(MAX_DRAINED), &mut tokio::io::sink()).await;
    }
}

pub async fn refuse(mut stream: TcpStream, words: &[u8]) {
    let say_and_close = async {
        if stream.write_all(words).await.is_ok() {
            gracefully(&mut stream).await;
        }
    };
    let _ = timeout(REFUSAL_TIMEOUT, say_and_close).await;
}

/// Sends the words without waiting, for when no descriptor can be spared to keep the socket open.
pub fn refuse_at_once(stream: &TcpStream, words: &[u8]) {
    // This bypasses tokio, which would not write until it had heard that the socket is ready.
    let mut socket = &*SockRef::from(stream);
    let _ = socket.write(words);
    let _ = socket.shutdown(std::net::Shutdown::Write);
    let _ = socket.read(&mut [0; 4096]);
}
