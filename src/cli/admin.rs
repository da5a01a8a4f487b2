//! `yore admin`: sends one command to the running server.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

use crate::admin::{Call, GroupRequest, Request, Response, channel};
use crate::config::SettingsError;
use crate::store;

/// Five hundred names fit many times over.
const MAX_LIST_BYTES: u64 = 128 * 1024;

pub fn run(mut request: Request, folder: &Path) -> Result<()> {
    if let Request::Group(GroupRequest::Add { file, list, .. }) = &mut request {
        *list = read_list(file.as_deref())?;
    }
    let response = call(folder, &request)?;
    if let (Request::Stop, Response::Done(_)) = (&request, &response) {
        store::wait_for_server_to_stop(folder)?;
        return Ok(writeln!(io::stdout(), "Yore has stopped.")?);
    }
    let (Response::Preview { text, number }, Some(consent)) = (&response, request.consent()) else {
        return show(response);
    };
    writeln!(io::stdout(), "{text}")?;
    if !consent.yes && !is_confirmed()? {
        bail!("Nothing was removed. Answer yes, or pass --yes.");
    }
    consent.agreed = Some(*number);
    show(call(folder, &request)?)
}

/// Reads a file, or else standard input. A byte-order mark says that it is UTF-16 and not UTF-8.
fn read_list(file: Option<&Path>) -> Result<String> {
    let source: Box<dyn Read> = match file.filter(|file| file.as_os_str() != "-") {
        Some(file) => Box::new(
            File::open(file)
                .map_err(|cause| anyhow!("Cannot read {}: {cause}.", file.display()))?,
        ),
        None => {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                writeln!(io::stderr(), "Paste the names, one to a line, and then press {end}.")?;
            }
            Box::new(io::stdin())
        }
    };
    let mut bytes = Vec::new();
    source.take(MAX_LIST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_LIST_BYTES,
        "That list is over the limit of {} KiB.",
        MAX_LIST_BYTES / 1024
    );
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !is_malformed,
        "That list is not Unicode text. In the spreadsheet, save it as \"CSV UTF-8\"."
    );
    Ok(text.into_owned())
}

fn show(response: Response) -> Result<()> {
    match response {
        Response::Done(text) | Response::Preview { text, .. } => writeln!(io::stdout(), "{text}")?,
        Response::Table { table, note } => {
            write!(io::stdout(), "{table}")?;
            writeln!(io::stderr(), "{note}")?;
        }
        Response::Failed(why) => bail!(why),
        Response::BadSettings(why) => return Err(SettingsError(why).into()),
    }
    Ok(())
}

fn is_confirmed() -> io::Result<bool> {
    write!(io::stdout(), "Remove them for good? [yes/no] ")?;
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

pub fn call(folder: &Path, request: &Request) -> Result<Response> {
    use io::ErrorKind::{ConnectionRefused, NotFound, PermissionDenied};

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let arguments = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
    let call = Call {
        request: request.clone(),
        typed: ["yore".into()].into_iter().chain(arguments).collect(),
    };
    runtime.block_on(channel::call(folder, &call)).or_else(|cause| {
        let (is_served, folder) = (store::is_served(folder), folder.display());
        match cause.kind() {
            NotFound | ConnectionRefused if is_served => {
                bail!("The server on {folder} cannot be reached, unless it is just starting or stopping. {}", channel::NO_SOCKET)
            }
            NotFound | ConnectionRefused => bail!(
                "No server is running on the data folder {folder}; start one, or give its folder \
                 with --data."
            ),
            PermissionDenied => {
                let cure = if cfg!(windows) { "If it runs as an administrator, so must this command." } else { "Try it with sudo." };
                bail!("Only the user who runs the server on {folder} may manage it. {cure}")
            }
            _ => bail!("The server on {folder} did not answer: {cause}."),
        }
    })
}
