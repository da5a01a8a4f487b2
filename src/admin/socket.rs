//! Both ends of the admin socket: one JSON request, one JSON response, and a close.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, SockAddr, Socket, Type};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};
use tokio::time::{sleep, timeout};
use tracing::debug;

use super::{Request, Response, actions};
use crate::services::Services;

const NAME: &str = "admin.sock";
const MAX_REQUEST_BYTES: u64 = 16 * 1024;
const IO_TIMEOUT: Duration = Duration::from_secs(5);

pub struct AdminSocket {
    listener: UnixListener,
    path: PathBuf,
}

/// The caller holds the folder's lock, so any socket there is a dead server's.
pub fn bind(folder: &Path) -> io::Result<AdminSocket> {
    let path = folder.join(NAME);
    let _ = fs::remove_file(&path);
    let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    at_address(folder, |address| socket.bind(address))?;
    // Nobody can connect before `listen`, so it is never open to others.
    fs::set_permissions(&path, Permissions::from_mode(0o600))?;
    socket.listen(16)?;
    socket.set_nonblocking(true)?;
    Ok(AdminSocket { listener: UnixListener::from_std(OwnedFd::from(socket).into())?, path })
}

pub fn call(folder: &Path, request: &Request) -> io::Result<Response> {
    let mut socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    at_address(folder, |address| socket.connect(address))?;
    let request = serde_json::to_vec(request)?;
    if request.len() as u64 > MAX_REQUEST_BYTES {
        let limit = MAX_REQUEST_BYTES / 1024;
        return Ok(Response::Failed(format!(
            "That is too long: the limit for a command is {limit} KiB."
        )));
    }
    socket.write_all(&request)?;
    socket.shutdown(Shutdown::Write)?;
    Ok(serde_json::from_reader(io::BufReader::new(socket))?)
}

/// A socket's path has room for about 100 bytes. Linux offers a short way into a deep folder.
fn at_address(folder: &Path, act: impl FnOnce(&SockAddr) -> io::Result<()>) -> io::Result<()> {
    match SockAddr::unix(folder.join(NAME)) {
        Err(_) if cfg!(target_os = "linux") => {
            let folder = File::open(folder)?;
            act(&SockAddr::unix(format!("/proc/self/fd/{}/{NAME}", folder.as_raw_fd()))?)
        }
        address => act(&address?),
    }
}

impl AdminSocket {
    /// Answers one command at a time, until it is dropped.
    pub async fn serve(self, services: Arc<Services>) {
        loop {
            let answered = async { answer(self.listener.accept().await?.0, &services).await };
            if let Err(cause) = answered.await {
                debug!(%cause, "an admin connection failed");
                sleep(Duration::from_millis(50)).await;
            }
        }
    }
}

impl Drop for AdminSocket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

async fn answer(mut stream: UnixStream, services: &Services) -> io::Result<()> {
    let mut request = Vec::new();
    timeout(IO_TIMEOUT, (&mut stream).take(MAX_REQUEST_BYTES).read_to_end(&mut request)).await??;
    let response = match serde_json::from_slice(&request) {
        Ok(request) => actions::carry_out(request, services).await,
        Err(_) => Response::Failed("The command is too long, or is new to this server.".into()),
    };
    timeout(IO_TIMEOUT, stream.write_all(&serde_json::to_vec(&response)?)).await?
}
