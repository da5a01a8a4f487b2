//! One blocking client in JSON mode, whose replies are timed.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Instant;

use serde_json::Value;

pub struct Player(BufReader<TcpStream>);

impl Player {
    pub fn join(address: SocketAddr, name: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut player = Self(BufReader::new(stream));
        player.ask("json");
        player.ask(name);
        player
    }

    /// Returns the reply, and the milliseconds that it took.
    pub fn ask(&mut self, line: &str) -> (Value, f64) {
        let sent = Instant::now();
        self.0.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
        let is_reply = |line: &String| line.starts_with(r#"{"type":"reply""#);
        let reply = (&mut self.0).lines().map(Result::unwrap).find(is_reply).unwrap();
        let took = sent.elapsed().as_secs_f64() * 1000.0;
        (serde_json::from_str(&reply).unwrap(), took)
    }
}

/// A random move or a run in a lair, and otherwise `start`.
pub fn next_in_lair<'a>(reply: &'a Value, start: &'a str) -> &'a str {
    let choice = if reply["state"]["dragon_here"] == true { 0 } else { rand::random_range(0..3) };
    reply["actions"][choice].as_str().unwrap_or(start)
}
