//! A named pipe. By default Windows lets only its owner and administrators write to one, and tokio
//! refuses other machines.
//!
//! Pipes have one name space for all users. The name is random, so that nobody can take it first,
//! and a file in the data folder holds it.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, mem};

use tokio::net::windows::named_pipe::{
    ClientOptions, NamedPipeClient, NamedPipeServer, ServerOptions,
};

const NAME: &str = "admin.pipe";
const ERROR_PIPE_BUSY: i32 = 231;

/// The server's end of the admin channel. Dropping it removes the file that names the pipe.
pub struct Listener {
    /// The instance that the next caller gets.
    waiting: NamedPipeServer,
    pipe: String,
    path: PathBuf,
}

impl Listener {
    pub fn bind(folder: &Path) -> io::Result<Self> {
        let id = format!("{:032x}", rand::random::<u128>());
        let path = folder.join(NAME);
        let pipe = pipe_called(&id);
        let waiting = ServerOptions::new().first_pipe_instance(true).create(&pipe)?;
        fs::write(&path, id)?;
        Ok(Self { waiting, pipe, path })
    }

    pub async fn accept(&mut self) -> io::Result<NamedPipeServer> {
        let connected = self.waiting.connect().await;
        // Replace the instance even after a failure, since each one serves only once.
        let next = ServerOptions::new().create(&self.pipe)?;
        let used = mem::replace(&mut self.waiting, next);
        connected?;
        Ok(used)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

pub async fn connect(folder: &Path) -> io::Result<NamedPipeClient> {
    let pipe = pipe_called(&fs::read_to_string(folder.join(NAME))?);
    loop {
        match ClientOptions::new().open(&pipe) {
            Err(cause) if cause.raw_os_error() == Some(ERROR_PIPE_BUSY) => {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
            opened => return opened,
        }
    }
}

fn pipe_called(id: &str) -> String {
    format!(r"\\.\pipe\yore-{id}")
}
