//! What the worst clients of each link cost a server under a cap on its memory, and a bystander.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::runtime::Builder;
use tokio::time::timeout;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use crate::costly::MEMORY_CAP;
use crate::full_screen::Ssh;
use crate::player::Player;
use crate::process::{Process, folder};
use crate::{Row, median};

const SPELL: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
struct Ports {
    telnet: SocketAddr,
    web: SocketAddr,
    ssh: SocketAddr,
}

type Load = fn(Ports, usize);

pub fn measure() -> Vec<Row> {
    let loads: [(_, usize, Load); 4] = [
        ("A bystander's median `look` beside 1,000 stalled SSH handshakes", 1000, stall_handshakes),
        (
            "The same beside 300 SSH sessions that send large requests and never read",
            300,
            send_requests,
        ),
        ("The same beside 10,000 dropped pages and 100 long lines of chat", 10_000, drop_pages),
        ("The same beside 20 full-screen clients that repeat `help`", 20, repeat_help),
    ];
    let row = |(measure, clients, load): (_, usize, Load)| {
        let folder = folder();
        let mut server = Process::yore_within(folder.path(), MEMORY_CAP);
        let ports =
            Ports { telnet: server.address, web: server.next_port(), ssh: server.next_port() };
        let mut bystander = Player::join(ports.telnet, "bystander");
        bystander.send("lair 1");
        let (idle_kib, mut looks) = (server.resident_kib(), Vec::new());
        let loading = thread::spawn(move || load(ports, clients));
        while !loading.is_finished() {
            looks.push(bystander.ask("look").1);
            sleep(Duration::from_millis(2));
        }
        loading.join().unwrap();
        let (look, kib) = (median(looks), (server.peak_kib() - idle_kib) / clients as f64);
        Row {
            measure,
            found: format!("{look:.2} ms; {kib:.0} KiB each at the peak"),
            target: "under 10 ms; 400 KiB or less",
            holds: look < 10.0 && kib <= 400.0,
        }
    };
    loads.map(row).into()
}

/// Half announce a packet of 256 KiB, and half the largest that is taken.
fn stall_handshakes(ports: Ports, clients: usize) {
    let stall = |number| {
        let (mut stream, length) =
            (TcpStream::connect(ports.ssh).unwrap(), [256 * 1024, 34_996][number % 2]);
        let _ = stream.write_all(
            &[b"SSH-2.0-stall\r\n", &u32::to_be_bytes(length)[..], &[0; 30_000]].concat(),
        );
        stream
    };
    let streams: Vec<_> = (0..clients).map(stall).collect();
    for mut stream in streams.iter().rev().take(2) {
        stream.read_exact(&mut [0; 12]).unwrap();
    }
    sleep(SPELL);
}

/// Each fills its window with replies, and then sends requests of a size that is taken, or is not.
fn send_requests(ports: Ports, clients: usize) {
    let flood = async |number| {
        let ssh = Ssh::shell_with_window(ports.ssh, false, 4096).await;
        let lines = format!("deaf{number}\n{}", "help\n".repeat(10_000));
        let value = "x".repeat([34_000, 34_000, 250_000][number % 3]);
        let requests = async {
            while ssh.channel.set_env(false, "X", &*value).await.is_ok() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        };
        let _ =
            timeout(SPELL, async { tokio::join!(ssh.channel.data(lines.as_bytes()), requests) })
                .await;
        ssh
    };
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async { drop(join_all((0..clients).map(flood)).await) });
}

fn drop_pages(ports: Ports, clients: usize) {
    for number in 0..clients {
        let mut request = format!("ws://{}/ws", ports.web).into_client_request().unwrap();
        request.headers_mut().insert("Sec-WebSocket-Protocol", "yore".parse().unwrap());
        let (mut socket, _) =
            tungstenite::client(request, TcpStream::connect(ports.web).unwrap()).unwrap();
        socket
            .send(Message::text(format!(r#"{{"line": "page{number}", "form": "name"}}"#)))
            .unwrap();
        while !socket.read().unwrap().to_text().unwrap().contains("Well met") {}
    }
    for number in 0..100 {
        let mut talker = Player::join(ports.telnet, &format!("talker{number}"));
        talker.send(&format!("say {}", "word ".repeat(200)));
        assert!(talker.ask("who").0["online"].as_u64() > Some(3000), "pages are waited for");
        sleep(SPELL / 100);
    }
}

fn repeat_help(ports: Ports, clients: usize) {
    let repeat = async |number| {
        let mut ssh = Ssh::shell(ports.ssh, true).await;
        ssh.press(&format!("looper{number}\r")).await;
        let (mut keys, began) = (Box::pin(ssh.channel.make_writer()), Instant::now());
        let press = async {
            while began.elapsed() < SPELL {
                tokio::io::AsyncWriteExt::write_all(&mut keys, &b"help\r".repeat(100))
                    .await
                    .unwrap();
            }
        };
        tokio::select! {
            () = press => {}
            () = async { loop { ssh.frame().await; } } => {}
        }
    };
    Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap()
        .block_on(join_all((0..clients).map(repeat)));
}
