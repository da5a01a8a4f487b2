use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use yore_mud::Server;

use super::{Bot, Client};

/// A server in this process, whose timers the test moves on.
pub struct Stopwatch {
    pub telnet: SocketAddr,
    pub web: SocketAddr,
    pub folder: PathBuf,
    runtime: Handle,
    _running: oneshot::Sender<()>,
}

impl Stopwatch {
    pub fn with(settings: &str) -> Self {
        let (runtime, folder) = (
            Builder::new_current_thread().enable_all().build().unwrap(),
            tempfile::tempdir().unwrap(),
        );
        let settings = format!(
            "server.listen = '127.0.0.1:0'\nserver.data = '{}'\n{settings}",
            folder.path().display()
        );
        let server = runtime.block_on(Server::start(&settings.parse().unwrap())).unwrap();
        let (telnet, web, handle) =
            (server.address(), server.web_address().unwrap(), runtime.handle().clone());
        let ((_running, until_dropped), path) = (oneshot::channel(), folder.path().into());
        std::thread::spawn(move || {
            let _ = runtime.block_on(until_dropped);
            runtime.block_on(server.stop());
            drop(folder);
        });
        Self { telnet, web, folder: path, runtime: handle, _running }
    }

    pub fn bot(&self, name: &str) -> Bot {
        Bot::named(self.telnet, name)
    }

    pub fn connect(&self) -> Client {
        Client::greeted(self.telnet)
    }

    pub fn pass(&self, seconds: u64) {
        let jump = self.runtime.spawn(async move {
            tokio::time::pause();
            tokio::time::advance(Duration::from_secs(seconds)).await;
            tokio::time::resume();
        });
        self.runtime.block_on(jump).unwrap();
    }
}
