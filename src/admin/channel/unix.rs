//! A socket in the data folder, which only its owner can open.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use socket2::{Domain, SockAddr, Socket, Type};
use tokio::net::{UnixListener, UnixStream};

const NAME: &str = "admin.sock";

/// The server's end of the admin channel. Dropping it removes the socket's file.
pub struct Listener {
    socket: UnixListener,
    path: PathBuf,
}

impl Listener {
    /// Creates the socket. The caller holds the folder's lock, so any socket that is already there
    /// was left by a dead server and can be removed.
    pub fn bind(folder: &Path) -> io::Result<Self> {
        let path = folder.join(NAME);
        let _ = fs::remove_file(&path);
        let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
        at_address(folder, |address| socket.bind(address))?;
        // Nobody can connect before `listen`, so it is never open to others.
        fs::set_permissions(&path, Permissions::from_mode(0o600))?;
        socket.listen(16)?;
        socket.set_nonblocking(true)?;
        let socket = UnixListener::from_std(OwnedFd::from(socket).into())?;
        Ok(Self { socket, path })
    }

    pub async fn accept(&mut self) -> io::Result<UnixStream> {
        let (stream, _) = self.socket.accept().await?;
        Ok(stream)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

pub async fn connect(folder: &Path) -> io::Result<UnixStream> {
    let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    at_address(folder, |address| socket.connect(address))?;
    socket.set_nonblocking(true)?;
    UnixStream::from_std(OwnedFd::from(socket).into())
}

/// Calls `act` with the socket's address. An address holds only about 100 bytes, so on Linux a
/// longer path is reached through `/proc/self/fd`.
fn at_address(folder: &Path, act: impl FnOnce(&SockAddr) -> io::Result<()>) -> io::Result<()> {
    match SockAddr::unix(folder.join(NAME)) {
        Err(_) if cfg!(target_os = "linux") => {
            let folder = File::open(folder)?;
            let short_path = format!("/proc/self/fd/{}/{NAME}", folder.as_raw_fd());
            act(&SockAddr::unix(short_path)?)
        }
        address => act(&address?),
    }
}
