//! One blocking client in JSON mode, whose replies are timed.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Instant;

use serde_json::Value;
use socket2::{Domain, Socket, Type};

pub struct Player(BufReader<TcpStream>);

impl Player {
    pub fn join(address: SocketAddr, name: &str) -> Self {
        Self::over(TcpStream::connect(address).unwrap(), name)
    }

    /// From 127.0.0.2, which stands for another machine.
    pub fn from_elsewhere(address: SocketAddr, name: &str) -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 2], 0)).into()).unwrap();
        socket.connect(&address.into()).unwrap();
        Self::over(socket.into(), name)
    }

    pub fn at_name_prompt(address: SocketAddr) -> Self {
        Self::in_json(TcpStream::connect(address).unwrap())
    }

    fn over(stream: TcpStream, name: &str) -> Self {
        let mut player = Self::in_json(stream);
        player.ask(name);
        player
    }

    fn in_json(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        let mut player = Self(BufReader::new(stream));
        player.ask("json");
        player
    }

    /// Returns the reply, and the milliseconds that it took.
    pub fn ask(&mut self, line: &str) -> (Value, f64) {
        let sent = Instant::now();
        let reply = self.exchange(line);
        let took = sent.elapsed().as_secs_f64() * 1000.0;
        (serde_json::from_str(&reply).unwrap(), took)
    }

    /// For a line that must be accepted, and whose reply is of no further interest.
    pub fn send(&mut self, line: &str) {
        let reply = self.exchange(line);
        assert!(reply.starts_with(r#"{"type":"reply","ok":true"#), "{line}: {reply}");
    }

    fn exchange(&mut self, line: &str) -> String {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
        let is_reply = |line: &String| line.starts_with(r#"{"type":"reply""#);
        (&mut self.0).lines().map(Result::unwrap).find(is_reply).unwrap()
    }
}

/// A random move or a run in a lair, and otherwise `start`.
pub fn next_in_lair<'a>(reply: &'a Value, start: &'a str) -> &'a str {
    let choice = if reply["state"]["dragon_here"] == true { 0 } else { rand::random_range(0..3) };
    reply["actions"][choice].as_str().unwrap_or(start)
}
