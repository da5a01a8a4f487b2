//! Both ends of the admin channel. Each side sends one line of JSON, and then the connection
//! closes. Only the way to connect depends on the operating system.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::Listener;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::{sleep, timeout};
use tracing::{debug, info};

use super::{Request, actions, words};
use crate::session::Services;

/// This has room for the longest list of names.
const MAX_REQUEST_BYTES: u64 = 256 * 1024;
const IO_TIMEOUT: Duration = Duration::from_secs(5);

/// What the server sends back, for the command line to print.
#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    Done(String),
    Failed(String),
    BadSettings(String),
    /// Other programs may read the table, so the note goes to standard error.
    Table {
        table: String,
        note: String,
    },
    /// This says what would be destroyed. The host agrees by sending the request again with `number`.
    Preview {
        text: String,
        number: i64,
    },
}

pub async fn call(folder: &Path, request: &Request) -> io::Result<Response> {
    let mut stream = BufReader::new(system::connect(folder).await?);
    let request = serde_json::to_string(request)? + "\n";
    if request.len() as u64 > MAX_REQUEST_BYTES {
        let limit = MAX_REQUEST_BYTES / 1024;
        return Ok(Response::Failed(format!(
            "That is too long: the limit for a command is {limit} KiB."
        )));
    }
    stream.write_all(request.as_bytes()).await?;
    let mut response = String::new();
    stream.read_line(&mut response).await?;
    Ok(serde_json::from_str(&response)?)
}

/// Answers one command at a time, until it is dropped.
pub async fn serve(mut listener: Listener, services: Arc<Services>) {
    loop {
        let answered = async { answer(listener.accept().await?, &services).await };
        if let Err(cause) = answered.await {
            debug!(%cause, "an admin connection failed");
            sleep(Duration::from_millis(50)).await;
        }
    }
}

async fn answer(
    mut stream: impl AsyncRead + AsyncWrite + Unpin,
    services: &Arc<Services>,
) -> io::Result<()> {
    let (mut reader, mut request) =
        (BufReader::new((&mut stream).take(MAX_REQUEST_BYTES)), Vec::new());
    timeout(IO_TIMEOUT, reader.read_until(b'\n', &mut request)).await??;
    let request: Request = serde_json::from_slice(&request)?;
    let outcome = actions::act(&request, services).await;
    info!(request = ?request.for_log(), ok = outcome.is_ok(), "admin command");
    let response = words::response(outcome);
    let response = serde_json::to_string(&response)? + "\n";
    timeout(IO_TIMEOUT, stream.write_all(response.as_bytes())).await??;
    // A pipe that is closed first may lose what the caller has not read.
    timeout(IO_TIMEOUT, stream.read(&mut [0])).await?.map(drop)
}
