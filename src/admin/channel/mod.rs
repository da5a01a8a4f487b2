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

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tracing::debug;

use super::answer::refusal;
use super::consent::Sender;
use super::{Admin, Call, Outcome};

pub const NO_SOCKET: &str = "The data folder cannot hold a socket, which is so on a shared or FAT \
                             drive. Use the host's page, or move the folder to a local disk.";

/// At most this many commands are answered at once. Any more wait.
const MAX_AT_ONCE: usize = 8;
const IO_TIMEOUT: Duration = Duration::from_secs(5);
/// On Windows, connecting waits for the commands that are ahead.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(60);

/// Sends one call to the server that runs on this data folder, and waits for its answer.
pub async fn call(folder: &Path, call: &Call) -> io::Result<Outcome> {
    let stream = timeout(CONNECT_TIMEOUT, system::connect(folder)).await??;
    let mut stream = BufReader::new(stream);
    let request = serde_json::to_string(call)? + "\n";
    if request.len() > Call::MAX_BYTES {
        let limit = Call::MAX_BYTES / 1024;
        let why = format!("That is too long: the limit for a command is {limit} KiB.");
        return Ok(Err(refusal(why)));
    }
    stream.write_all(request.as_bytes()).await?;
    let mut response = String::new();
    stream.read_line(&mut response).await?;
    Ok(serde_json::from_str(&response)?)
}

/// Answers commands until it is dropped. Each has a task of its own, so that a slow one holds up
/// no other, and a stop leaves none half done.
pub async fn serve(mut listener: Listener, admin: Arc<Admin>) {
    let places = Arc::new(Semaphore::new(MAX_AT_ONCE));
    while let Ok(place) = places.clone().acquire_owned().await {
        let stream = match listener.accept().await {
            Ok(stream) => stream,
            Err(cause) => {
                debug!(%cause, "cannot accept an admin connection");
                sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        let admin = admin.clone();
        tokio::spawn(async move {
            if let Err(cause) = answer(stream, &admin).await {
                debug!(%cause, "an admin connection failed");
            }
            drop(place);
        });
    }
}

async fn answer(mut stream: impl AsyncRead + AsyncWrite + Unpin, admin: &Admin) -> io::Result<()> {
    let mut reader = BufReader::new((&mut stream).take(Call::MAX_BYTES as u64));
    let mut request = Vec::new();
    timeout(IO_TIMEOUT, reader.read_until(b'\n', &mut request)).await??;
    let call = serde_json::from_slice(&request)?;
    let _unanswered = admin.unanswered.read().await;
    let outcome = admin.carry_out(call, Sender::Terminal).await;
    let response = serde_json::to_string(&outcome)? + "\n";
    timeout(IO_TIMEOUT, stream.write_all(response.as_bytes())).await??;
    // Wait for the caller to close. A pipe that is closed from this end may lose what is unread.
    let _bytes_read = timeout(IO_TIMEOUT, stream.read(&mut [0])).await??;
    Ok(())
}
