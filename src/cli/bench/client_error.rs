//! What can end a client's play.

use serde::Serialize;

/// What can go wrong for a client. Any of these ends that client's play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientError {
    Full,
    Connect,
    Closed,
    Timeout,
    Refused,
    NotRecorded,
    BadReply,
    WebPort,
    SshPort,
    Code,
}

impl ClientError {
    pub fn advice(self) -> &'static str {
        match self {
            Self::Full => {
                "The server is full: lower --clients, or raise its max_connections, \
                 max_per_address or open-file limit."
            }
            Self::Connect => "Some clients could not connect: lower --clients.",
            Self::Closed => "The server closed connections; its log says why.",
            Self::Timeout => "The server took over ten seconds to reply.",
            Self::Refused => "The server refused a name, a move or a line of chat; is chat off?",
            Self::NotRecorded => "The server could not store results; is its disk full?",
            Self::Code => "The server needs its join code; give the right one with --code.",
            Self::BadReply | Self::WebPort | Self::SshPort => {
                "A reply made no sense; is that the telnet port of a Yore server?"
            }
        }
    }
}
