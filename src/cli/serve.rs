//! `yore serve`: runs a server until a signal stops it.

use std::io::{self, Write};
use std::path::Path;

use anyhow::ensure;
use tracing::{info, warn};

use super::logging;
use super::signals::stop_signal;
use crate::net::reachable_at;
use crate::{Server, Settings};

pub fn run(settings: &Settings) -> anyhow::Result<()> {
    let _logs = logging::start(settings.server.log_format);
    tokio::runtime::Runtime::new()?.block_on(async {
        // Catch signals first, since a script may send one as soon as it reads "Listening on".
        let stop_signal = stop_signal()?;
        let server = Server::start(settings).await?;
        // Standard output may be closed, which is no reason to stop.
        let _ = print_ready(&server, settings);
        let is_broken = tokio::select! {
            () = stop_signal => false,
            () = server.broken() => true,
        };
        info!("stopping");
        let lost = server.stop_and_count_losses().await;
        ensure!(!is_broken, "Yore has stopped after a fault of its own; the log has it.");
        ensure!(lost == 0, "Yore has stopped, and {lost} saves and results could not be written.");
        info!("stopped");
        Ok(())
    })
}

fn print_ready(server: &Server, settings: &Settings) -> io::Result<()> {
    let (telnet, web) = (server.address(), server.web_address());
    let (friend, data) = (reachable_at(telnet), std::path::absolute(&settings.server.data)?);
    let mut lines = vec![format!("Listening on {telnet}")];
    lines.extend(web.map(|web| format!("Web on http://{web}")));
    lines.extend(server.ssh_address().map(|ssh| format!("SSH on {ssh}")));
    lines.extend(server.ssh_fingerprint().map(|key| format!("SSH key fingerprint: {key}")));
    lines.push(format!("Data in {}", data.display()));
    lines.push(format!("To play: telnet {} {}", friend.ip(), friend.port()));
    lines.push(format!("Or, with no telnet: nc {} {}", friend.ip(), friend.port()));
    let ssh = server.ssh_address().map(reachable_at);
    lines.extend(ssh.map(|ssh| format!("Or, encrypted: ssh -p {} {}", ssh.port(), ssh.ip())));
    if telnet.ip().is_unspecified() && friend.ip().is_loopback() {
        warn!("This machine has no IPv4 address but loopback; is it connected to the LAN?");
    }
    lines.extend(web.map(reachable_at).map(|web| {
        format!("Or open http://{web}/ in a browser. The wall board is at http://{web}/board")
    }));
    lines.extend(web.map(reachable_at).map(|web| format!("The manual is at http://{web}/docs")));
    let opened = server.opened();
    lines.push(format!("The database is {}.", opened.contents));
    let old_copy = opened.old_copy.as_deref().map(Path::display);
    lines.extend(
        old_copy.map(|copy| format!("It has been upgraded. A copy from before that is in {copy}")),
    );
    // Write all the lines at once, so that a script that has seen the first has them all.
    io::stdout().write_all((lines.join("\n") + "\n").as_bytes())
}
