//! An SSH client that tests can call as they do a socket.

use std::net::SocketAddr;
use std::sync::Arc;

use russh::client::{self, Handle, Msg};
use russh::keys::{HashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::runtime::Runtime;

use super::{TIMEOUT, Yore, emulator};

/// Accepts only the key with this fingerprint.
pub struct KnownHost(pub String);

impl client::Handler for KnownHost {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        key: &PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(key.public_key().fingerprint(HashAlg::Sha256).to_string() == self.0)
    }
}

pub struct Ssh {
    pub handle: Handle<KnownHost>,
    pub channel: Channel<Msg>,
    pub runtime: Runtime,
    pub screen: vt100::Parser,
    pub exit_status: Option<u32>,
    unread: String,
}

impl Ssh {
    /// With a session channel, on which nothing has been asked yet.
    pub fn connect(address: SocketAddr, fingerprint: &str) -> Result<Self, russh::Error> {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let (handle, channel) = runtime.block_on(async {
            let known = KnownHost(fingerprint.into());
            let mut handle = client::connect(Arc::default(), address, known).await?;
            assert!(handle.authenticate_none("root").await?.success());
            let channel = handle.channel_open_session().await?;
            Ok::<_, russh::Error>((handle, channel))
        })?;
        let screen = emulator(80, 24);
        Ok(Self { handle, channel, runtime, screen, exit_status: None, unread: String::new() })
    }

    /// As `ssh -T`, or with a terminal of this type and width.
    pub fn shell(yore: &Yore, terminal: Option<(&str, u32)>) -> Self {
        let ssh = Self::connect(yore.ssh, &yore.ssh_fingerprint).unwrap();
        if let Some((name, columns)) = terminal {
            ssh.run(ssh.channel.request_pty(false, name, columns, 24, 0, 0, &[])).unwrap();
        }
        ssh.run(ssh.channel.request_shell(false)).unwrap();
        ssh
    }

    pub fn run<T>(&self, step: impl Future<Output = T>) -> T {
        self.runtime.block_on(async { tokio::time::timeout(TIMEOUT, step).await.unwrap() })
    }

    pub fn send(&mut self, text: &str) -> &mut Self {
        self.run(self.channel.data(text.as_bytes())).unwrap();
        self
    }

    /// `None` once the channel has closed.
    #[track_caller]
    pub fn receive(&mut self) -> Option<ChannelMsg> {
        let next = async { tokio::time::timeout(TIMEOUT, self.channel.wait()).await };
        let Ok(message) = self.runtime.block_on(next) else {
            panic!("nothing more came after:\n{}", self.text())
        };
        match message.as_ref()? {
            ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => {
                self.screen.process(data);
                self.unread += &String::from_utf8_lossy(data);
            }
            ChannelMsg::ExitStatus { exit_status } => self.exit_status = Some(*exit_status),
            _ => {}
        }
        message
    }

    /// The bytes through this mark.
    #[track_caller]
    pub fn until(&mut self, mark: &str) -> String {
        while !self.unread.contains(mark) {
            assert!(self.receive().is_some(), "no {mark:?} in {:?}", self.unread);
        }
        self.unread.drain(..self.unread.find(mark).unwrap() + mark.len()).collect()
    }

    /// The screen, once it shows this.
    #[track_caller]
    pub fn wait_for(&mut self, part: &str) -> String {
        while !self.text().contains(part) {
            assert!(self.receive().is_some(), "no {part:?} in:\n{}", self.text());
        }
        self.text()
    }

    #[track_caller]
    pub fn rest(&mut self) -> String {
        while self.receive().is_some() {}
        std::mem::take(&mut self.unread)
    }

    fn text(&self) -> String {
        self.screen.screen().contents()
    }
}
