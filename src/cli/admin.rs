//! `yore admin`: sends one command to the running server.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};

use crate::admin::{Request, Response, channel};
use crate::config::SettingsError;

pub fn run(request: Request, folder: &Path) -> Result<()> {
    let Request::Forget { pattern, yes, .. } = request else {
        return show(call(folder, &request)?);
    };
    let forget = |yes, agreed| Request::Forget { pattern: pattern.clone(), yes, agreed };
    let (text, players) = match call(folder, &forget(false, None))? {
        Response::Preview { text, players } => (text, players),
        other => return show(other),
    };
    writeln!(io::stdout(), "{text}")?;
    if !yes && !is_confirmed()? {
        bail!("Nothing was removed. Answer yes, or pass --yes.");
    }
    show(call(folder, &forget(true, (!yes).then_some(players)))?)
}

fn show(response: Response) -> Result<()> {
    match response {
        Response::Done(text) | Response::Preview { text, .. } => {
            Ok(writeln!(io::stdout(), "{text}")?)
        }
        Response::Failed(why) => bail!(why),
        Response::BadSettings(why) => Err(SettingsError(why).into()),
    }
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
    runtime.block_on(channel::call(folder, request)).or_else(|cause| {
        let folder = folder.display();
        match cause.kind() {
            NotFound | ConnectionRefused => bail!(
                "No server is running on the data folder {folder}; start one, or give its folder \
                 with --data."
            ),
            PermissionDenied => {
                bail!("Only the user who runs the server on {folder} may manage it.")
            }
            _ => bail!("The server on {folder} did not answer: {cause}."),
        }
    })
}
