//! The floor: a tokio server that answers each line with fixed bytes and does nothing else.

use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

/// The variable that holds the reply, and makes this program the floor.
pub const REPLY: &str = "YORE_FLOOR_REPLY";

/// Replies from which `yore bench` plays on for ever. `~` marks where they are padded.
pub const JSON_LAIR: &str = concat!(
    r#"{"type":"reply","ok":true,"screen":"lair","events":[],"state":{"room":9,"exits":[1,2,16],"#,
    r#""draft":false,"wings":true,"smoke":false,"dragon_here":false,"spells":5,"turns":0},"#,
    "\"actions\":[\"~\"]}\n"
);
pub const JSON_QUEST: &str = concat!(
    r#"{"type":"reply","ok":true,"screen":"quest","events":[],"state":{"x":0,"y":0,"health":100,"#,
    r#""potions":0,"kills":0,"weapon":"dagger","armor":false,"map":["----------","----------","#,
    r#""----------","----------","----------","----------","----------","----------","----------","#,
    "\"H---------\"],\"fight\":null},\"actions\":[\"~\"]}\n"
);
pub const TEXT_QUEST: &str = "----------\r\n----------\r\n----------\r\n----------\r\n----------\r\n\
    ----------\r\n----------\r\n----------\r\n----------\r\nH---------\r\n ~\r\n\
    Enter direction (wasd) or 'p' to use a potion: ";

pub fn padded(template: &str, bytes: usize) -> String {
    template.replace('~', &"x".repeat(bytes + 1 - template.len()))
}

#[tokio::main]
pub async fn serve(reply: String) -> ! {
    let reply: &'static [u8] = reply.leak().as_bytes();
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let listener = socket.listen(4096).unwrap();
    println!("Listening on {}", listener.local_addr().unwrap());
    loop {
        tokio::spawn(answer(listener.accept().await.unwrap().0, reply));
    }
}

async fn answer(mut stream: TcpStream, reply: &[u8]) -> io::Result<()> {
    stream.set_nodelay(true)?;
    // A client that reads text waits for the prompt. One that reads JSON speaks first.
    if !reply.starts_with(b"{") {
        stream.write_all(b"Name: ").await?;
    }
    let mut buffer = [0; 128];
    while let count @ 1.. = stream.read(&mut buffer).await? {
        for _ in buffer[..count].iter().filter(|&&byte| byte == b'\n') {
            stream.write_all(reply).await?;
        }
    }
    Ok(())
}
