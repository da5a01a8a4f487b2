//! `yore serve`: runs a server until a signal stops it.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::ensure;
use tracing::{info, warn};

use super::logging;
use super::signals::stop_signal;
use crate::net::{Addresses, reachable_at};
use crate::{Server, Settings};

pub fn run(settings: &Settings) -> anyhow::Result<()> {
    let _logs = logging::start(settings.server.log_format);
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        // Catch signals first, since a script may send one as soon as it reads "Listening on".
        let stop_signal = stop_signal()?;
        let server = Server::start(settings).await?;
        // Standard output may be closed, which is no reason to stop.
        let _ = print_ready(&server, settings);
        let is_broken = tokio::select! {
            () = stop_signal => false,
            () = server.admin().stop_asked() => false,
            () = server.broken() => true,
        };
        info!("stopping");
        let lost = server.stop_and_count_losses().await;
        ensure!(!is_broken, "Yore has stopped after a fault of its own; the log has it.");
        ensure!(lost == 0, "Yore has stopped, and {lost} saves and results could not be written.");
        info!("stopped");
        Ok(())
    });
    // A workbook that is still being made must not hold up the exit.
    runtime.shutdown_timeout(Duration::from_millis(250));
    outcome
}

fn print_ready(server: &Server, settings: &Settings) -> io::Result<()> {
    let telnet = server.address();
    let Addresses { host, port, url, ssh } = server.addresses();
    let data = std::path::absolute(&settings.server.data)?;
    let mut lines = vec![format!("Listening on {telnet}")];
    if let Some(web) = server.web_address() {
        lines.push(format!("Web on http://{web}"));
    }
    if let Some(ssh) = server.ssh_address() {
        lines.push(format!("SSH on {ssh}"));
    }
    if let Some(key) = server.ssh_fingerprint() {
        lines.push(format!("SSH key fingerprint: {key}"));
    }
    lines.push(format!("Data in {}", data.display()));
    lines.push(format!("To play: telnet {host} {port}"));
    lines.push(format!("Or, with no telnet: nc {host} {port}"));
    if let Some(ssh) = ssh {
        lines.push(format!("Or, encrypted: {ssh}"));
    }
    if telnet.ip().is_unspecified() && reachable_at(telnet).ip().is_loopback() {
        warn!("This machine has no IPv4 address but loopback; is it connected to the LAN?");
    }
    if let Some(url) = url {
        lines.push(format!("Or open {url} in a browser. The wall board is at {url}board"));
        lines.push(format!("The manual is at {url}docs"));
    }
    let opened = server.opened();
    lines.push(format!("The database is {}.", opened.contents));
    if let Some(copy) = &opened.old_copy {
        let copy = copy.display();
        lines.push(format!("It has been upgraded. A copy from before that is in {copy}"));
    }
    // Whoever has the link can manage the server, and output that is not a terminal may be a log.
    if let Some(link) = &server.admin().page_link
        && io::stdout().is_terminal()
    {
        lines.push(format!("\nTo host, open this link and keep it to yourself:\n{link}\n"));
    }
    // Write all the lines at once, so that a script that has seen the first has them all.
    io::stdout().write_all((lines.join("\n") + "\n").as_bytes())
}
