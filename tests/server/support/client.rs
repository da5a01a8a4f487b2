use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};

use socket2::{Domain, Socket, Type};

use super::TIMEOUT;

const PROMPTS: [&str; 9] = [
    "Code: ",
    "Name: ",
    "Password: ",
    "lobby> ",
    "lair> ",
    "run, cast or hide> ",
    "Enter direction (wasd) or 'p' to use a potion: ",
    "Enter an action ('r' to run, 'a' to attack, or 'p' to use a potion): ",
    "watch> ",
];

/// A bare socket, as `nc` is.
pub struct Client {
    pub stream: TcpStream,
    unread: Vec<u8>,
}

impl Client {
    pub fn new(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).unwrap())
    }

    pub fn greeted(address: SocketAddr) -> Self {
        let mut client = Self::new(address);
        client.until("Name: ");
        client
    }

    /// From 127.0.0.2, which stands for another machine. Only Linux has it without set-up.
    #[cfg(target_os = "linux")]
    pub fn from_elsewhere(address: SocketAddr) -> Self {
        Self::from_host(2, address)
    }

    pub fn from_host(host: u8, address: SocketAddr) -> Self {
        Self::shaped(address, |socket| {
            socket.bind(&SocketAddr::from(([127, 0, 0, host], 0)).into())
        })
    }

    /// With so little room to receive that the server soon feels it when it stops reading.
    pub fn cramped(address: SocketAddr) -> Self {
        Self::shaped(address, |socket| socket.set_recv_buffer_size(4096))
    }

    fn shaped(address: SocketAddr, shape: impl FnOnce(&Socket) -> std::io::Result<()>) -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        shape(&socket).unwrap();
        socket.connect(&address.into()).unwrap();
        Self::over(socket.into())
    }

    fn over(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, unread: Vec::new() }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.write_all(bytes.as_ref()).unwrap();
    }

    /// Sends from another thread, which ends quietly if the server hangs up first.
    pub fn flood(&self, bytes: impl Into<Vec<u8>>) {
        let (mut stream, bytes) = (self.stream.try_clone().unwrap(), bytes.into());
        std::thread::spawn(move || stream.write_all(&bytes));
    }

    /// Reads through the first of these marks to arrive, or returns `None` at the end.
    pub fn through_any(&mut self, marks: &[&[u8]]) -> Option<Vec<u8>> {
        let mut searched = 0;
        loop {
            let is_end = |&end: &usize| marks.iter().any(|mark| self.unread[..end].ends_with(mark));
            if let Some(end) = (searched..=self.unread.len()).find(is_end) {
                return Some(self.unread.drain(..end).collect());
            }
            searched = self.unread.len();
            let mut buffer = [0; 4096];
            let count = self.stream.read(&mut buffer).ok().filter(|&count| count > 0)?;
            self.unread.extend(&buffer[..count]);
        }
    }

    #[track_caller]
    pub fn until_bytes(&mut self, mark: &[u8]) -> Vec<u8> {
        let Some(bytes) = self.through_any(&[mark]) else {
            panic!("no {} in {}", mark.escape_ascii(), self.unread.escape_ascii())
        };
        bytes
    }

    /// A stray telnet byte fails this, since it is not UTF-8.
    #[track_caller]
    pub fn until(&mut self, mark: &str) -> String {
        String::from_utf8(self.until_bytes(mark.as_bytes())).unwrap()
    }

    #[track_caller]
    pub fn prompt(&mut self) -> String {
        let Some(bytes) = self.through_any(&PROMPTS.map(str::as_bytes)) else {
            panic!("no prompt in {}", self.unread.escape_ascii())
        };
        String::from_utf8(bytes).unwrap()
    }

    #[track_caller]
    pub fn ask(&mut self, line: &str) -> String {
        self.send(format!("{line}\n"));
        self.prompt()
    }

    /// All up to a clean close.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        self.stream.read_to_end(&mut self.unread).unwrap();
        String::from_utf8(std::mem::take(&mut self.unread)).unwrap()
    }

    pub fn pipe(mut self, bytes: impl AsRef<[u8]>) -> String {
        self.send(bytes);
        self.stream.shutdown(Shutdown::Write).unwrap();
        self.rest()
    }

    /// Plays ranked lairs until one is won, and returns its last screen.
    pub fn win_lair(&mut self) -> String {
        self.win_lair_by("lair")
    }

    pub fn win_lair_by(&mut self, start: &str) -> String {
        self.ask("notices off");
        let mut screen = self.ask(start);
        while !screen.contains("You won the lair") {
            let line = match screen.split_once("Tunnels lead to ") {
                _ if screen.ends_with("hide> ") => "run",
                Some((_, rest)) => {
                    let mut exits =
                        rest.split([' ', ',', '.']).filter(|word| word.parse::<u8>().is_ok());
                    exits.nth(rand::random_range(0..3)).unwrap()
                }
                None => start,
            };
            screen = self.ask(line);
        }
        screen
    }
}
