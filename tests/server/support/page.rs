use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use super::{Client, Yore};

/// The game page's side of the WebSocket.
pub struct Page {
    pub socket: WebSocket<TcpStream>,
    pub greeting: Value,
    /// The form that the last frame asked for.
    form: Value,
}

impl Page {
    pub fn open(yore: &Yore) -> Self {
        Self::over(Client::new(yore.web), &format!("http://{}", yore.web)).unwrap()
    }

    pub fn forwarded(yore: &Yore, addresses: &str) -> Self {
        Self::with_header(Client::new(yore.web), ("X-Forwarded-For", addresses)).unwrap()
    }

    /// As the real page connects, perhaps with a resume token.
    pub fn resuming(client: Client, token: Option<&Value>) -> Self {
        let offer = token.map_or("yore".into(), |it| format!("yore, {}", it.as_str().unwrap()));
        Self::offering(client, &offer)
    }

    /// As a browser connects that keeps this secret.
    #[cfg(target_os = "linux")]
    pub fn of_browser(client: Client, secret: char) -> Self {
        Self::offering(client, &format!("yore, device.{}", secret.to_string().repeat(32)))
    }

    pub fn offering(client: Client, offer: &str) -> Self {
        Self::with_header(client, ("Sec-WebSocket-Protocol", offer)).unwrap()
    }

    pub fn over(client: Client, origin: &str) -> Result<Self, String> {
        Self::with_header(client, ("Origin", origin))
    }

    fn with_header(
        Client { stream, .. }: Client,
        (name, value): (&'static str, &str),
    ) -> Result<Self, String> {
        let url = format!("ws://{}/ws", stream.peer_addr().unwrap());
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert(name, value.parse().unwrap());
        let (socket, _) = tungstenite::client(request, stream).map_err(|why| why.to_string())?;
        let mut page = Self { socket, greeting: Value::Null, form: Value::Null };
        page.greeting = page.frame();
        Ok(page)
    }

    pub fn frame(&mut self) -> Value {
        // The library answers a ping by itself, as a browser does.
        let message =
            std::iter::repeat_with(|| self.socket.read().unwrap()).find(|it| !it.is_ping());
        let frame: Value = message.unwrap().to_text().unwrap().parse().unwrap();
        self.form = frame.get("form").unwrap_or(&self.form).clone();
        frame
    }

    pub fn ask(&mut self, line: &str) -> Value {
        self.send(&json!({"line": line, "form": self.form}))
    }

    pub fn send(&mut self, message: &Value) -> Value {
        self.socket.send(Message::text(message.to_string())).unwrap();
        self.frame()
    }
}
