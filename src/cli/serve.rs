//! `yore serve`: runs a server until a signal stops it.

use std::io::{self, Write};

use tracing::info;

use super::logging;
use crate::net::reachable_at;
use crate::{Server, Settings};

pub fn run(settings: &Settings) -> anyhow::Result<()> {
    let _logs = logging::start(settings.server.log_format);
    tokio::runtime::Runtime::new()?.block_on(async {
        // Before the ready line, since a script may send a signal as soon as it has read that.
        let stop_signal = stop_signal()?;
        let server = Server::start(settings).await?;
        // Nobody may be reading, and that is no reason to stop.
        let _ = print_ready(&server, settings);
        stop_signal.await;
        info!("stopping");
        server.stop().await;
        info!("stopped");
        Ok(())
    })
}

fn print_ready(server: &Server, settings: &Settings) -> io::Result<()> {
    let (telnet, web) = (server.address(), server.web_address());
    let (friend, data) = (reachable_at(telnet), std::path::absolute(&settings.server.data)?);
    let mut lines = vec![format!("Listening on {telnet}")];
    lines.extend(web.map(|web| format!("Web on http://{web}")));
    lines.push(format!("Data in {}", data.display()));
    lines.push(format!("To play: telnet {} {}", friend.ip(), friend.port()));
    lines.extend(web.map(reachable_at).map(|web| {
        format!("Or open http://{web}/ in a browser. The wall board is at http://{web}/board")
    }));
    // In one write, so that a script that has seen the first line has them all.
    io::stdout().write_all((lines.join("\n") + "\n").as_bytes())
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // A file-size limit would kill the process. Caught, it is a failed write like a full disk.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
