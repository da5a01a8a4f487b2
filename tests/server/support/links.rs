//! Every kind of link as a plain socket, so that one test can run over them all.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use russh::client;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy};
use tokio::net::TcpStream;
use tungstenite::Message;

use super::ssh::KnownHost;
use super::{Client, Yore};

#[derive(Clone, Copy, Debug)]
pub enum Link {
    Tcp,
    /// With a window of so many bytes, and perhaps a terminal, whose lines the server edits.
    Ssh {
        window: u32,
        has_terminal: bool,
    },
    WebSocket,
}

pub const LINKS: [Link; 5] = [
    Link::Tcp,
    Link::Ssh { window: 2 << 20, has_terminal: false },
    Link::Ssh { window: 1024, has_terminal: false },
    Link::Ssh { window: 4096, has_terminal: true },
    Link::WebSocket,
];

impl Link {
    /// Its far end reads only as fast as the test does, and passes a half-close on.
    pub fn connect(self, yore: &Yore) -> Client {
        let (ssh, web, key) = (yore.ssh, yore.web, yore.ssh_fingerprint.clone());
        match self {
            Self::Tcp => Client::cramped(yore.address),
            Self::Ssh { window, has_terminal } => {
                bridge(async move |near| over_ssh(near, ssh, key, window, has_terminal).await)
            }
            Self::WebSocket => bridge(async move |near| over_websocket(near, web).await),
        }
    }
}

fn bridge(carry: impl AsyncFnOnce(TcpStream) + Send + 'static) -> Client {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = Client::cramped(listener.local_addr().unwrap());
    let (near, _) = listener.accept().unwrap();
    socket2::SockRef::from(&near).set_send_buffer_size(4096).unwrap();
    near.set_nonblocking(true).unwrap();
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async { carry(TcpStream::from_std(near).unwrap()).await });
    });
    client
}

async fn over_ssh(
    near: TcpStream,
    address: SocketAddr,
    key: String,
    window: u32,
    has_terminal: bool,
) {
    let mut config = client::Config::default();
    (config.window_size, config.maximum_packet_size, config.nodelay) =
        (window, window.min(32_768), true);
    // The test's own client must not block on its queue, as the server once did.
    config.channel_buffer_size = usize::MAX;
    let mut handle = client::connect(Arc::new(config), address, KnownHost(key)).await.unwrap();
    handle.authenticate_password("me", "any").await.unwrap();
    let mut channel = handle.channel_open_session().await.unwrap();
    if has_terminal {
        channel.request_pty(false, "dumb", 80, 24, 0, 0, &[]).await.unwrap();
    }
    channel.request_shell(false).await.unwrap();
    let ((mut input, mut output), mut far) = (near.into_split(), Box::pin(channel.make_writer()));
    let send = async {
        // In small packets, as a pipe gives them.
        let _ = tokio::io::copy_buf(&mut BufReader::with_capacity(400, &mut input), &mut far).await;
        let _ = far.shutdown().await;
        std::future::pending().await
    };
    let mut reader = channel.make_reader();
    tokio::select! {
        () = send => {}
        _ = copy(&mut reader, &mut output) => {}
    }
    let _ = output.shutdown().await;
    let _ = copy(&mut input, &mut tokio::io::sink()).await;
}

/// A line is a message, and so is a frame. The first line is a name, and the rest are commands.
async fn over_websocket(near: TcpStream, address: SocketAddr) {
    let stream = TcpStream::connect(address).await.unwrap();
    let (socket, _) =
        tokio_tungstenite::client_async(format!("ws://{address}/ws"), stream).await.unwrap();
    let ((input, mut output), (mut far, mut frames)) = (near.into_split(), socket.split());
    let send = async {
        let (mut lines, mut form) = (BufReader::new(input).lines(), "name");
        while let Ok(Some(line)) = lines.next_line().await {
            let message = serde_json::json!({"line": line, "form": form});
            let _ = far.send(Message::text(message.to_string())).await;
            form = "command";
        }
        let _ = far.close().await;
    };
    let receive = async {
        while let Some(Ok(message)) = frames.next().await {
            // On a slow machine, a test lasts until the server pings.
            if let Message::Text(frame) = message {
                let _ = output.write_all(format!("{frame}\n").as_bytes()).await;
            }
        }
        let _ = output.shutdown().await;
    };
    tokio::join!(send, receive);
}
