//! `yore admin`: sends one request to the running server, and prints its answer.

mod arguments;
mod list_file;
mod requests;
mod show;

pub use arguments::Command;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use crate::admin::{Call, NotDone, Outcome, Question, Request, Secret, channel};
use crate::config::SettingsError;
use crate::store;
use show::show;

/// With `--yes`, a question that keeps changing is agreed to this many times at most.
const MAX_QUESTIONS: usize = 20;

pub fn run(command: Command, folder: &Path) -> Result<()> {
    let has_yes = command.has_yes();
    let typed = Some(as_typed(command.secret()));
    let mut call = Call { request: command.into_request()?, agreed: None, typed };
    for _ in 0..MAX_QUESTIONS {
        match send(&call, folder)? {
            Ok(_) if matches!(call.request, Request::Stop) => {
                store::wait_for_server_to_stop(folder)?;
                writeln!(io::stdout(), "Yore has stopped.")?;
                return Ok(());
            }
            Ok(answer) => return Ok(show(answer)?),
            // Slips are printed for other programs to read, so their question goes to stderr.
            Err(NotDone::Question(question)) if matches!(call.request, Request::NewSlips(_)) => {
                call.agreed = Some(agree(question, has_yes, io::stderr())?);
            }
            Err(NotDone::Question(question)) => {
                call.agreed = Some(agree(question, has_yes, io::stdout())?);
            }
            Err(NotDone::Refused { why, hint: Some(hint) }) => bail!("{why} {hint}"),
            Err(NotDone::Refused { why, hint: None }) => bail!(why),
            Err(NotDone::DatabaseFailed) => bail!(store::StoreError),
            Err(NotDone::BadSettings(why)) => return Err(SettingsError(why).into()),
        }
    }
    bail!("What would go keeps changing, so nothing was done. Try again when it is quieter.")
}

/// Returns this process's command line for the server's log, with the secret hidden.
fn as_typed(secret: Option<&str>) -> String {
    let mut line = "yore".to_owned();
    for argument in std::env::args_os().skip(1) {
        let word = argument.to_string_lossy();
        let is_secret = |secret| word == secret || word.ends_with(&format!("={secret}"));
        let is_plain =
            !word.is_empty() && !word.contains(' ') && word.escape_debug().eq(word.chars());
        line += " ";
        if secret.is_some_and(is_secret) {
            line += Secret::HIDDEN;
        } else if is_plain {
            line += &word;
        } else {
            line += &format!("{word:?}");
        }
    }
    line
}

/// Puts the question, and returns its mark if the host agrees.
fn agree(question: Question, has_yes: bool, mut out: impl Write) -> Result<String> {
    // A reader that has closed the pipe must not turn a request that was not done into a success.
    let unasked =
        |cause| anyhow!("Nothing was changed, since the question could not be shown: {cause}.");
    writeln!(out, "{}", question.text).map_err(unasked)?;
    if has_yes {
        return Ok(question.mark);
    }
    write!(out, "{} [yes/no] ", question.prompt).map_err(unasked)?;
    out.flush().map_err(unasked)?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    if !matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
        bail!("Nothing was changed. Answer yes, or pass --yes.");
    }
    Ok(question.mark)
}

/// Sends a call to the running server. The outer error says why the server could not be reached.
pub fn send(call: &Call, folder: &Path) -> Result<Outcome> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let sent = runtime.block_on(channel::call(folder, call));
    sent.map_err(|cause| anyhow!(why_unreachable(&cause, folder)))
}

fn why_unreachable(cause: &io::Error, path: &Path) -> String {
    use io::ErrorKind::{ConnectionRefused, NotFound, PermissionDenied};

    let folder = path.display();
    match cause.kind() {
        NotFound | ConnectionRefused if store::is_served(path) => format!(
            "The server on {folder} cannot be reached, unless it is just starting or stopping. {}",
            channel::NO_SOCKET
        ),
        NotFound | ConnectionRefused => format!(
            "No server is running on the data folder {folder}; start one, or give its folder with \
             --data."
        ),
        PermissionDenied => {
            let cure = if cfg!(windows) {
                "If it runs as an administrator, so must this command."
            } else {
                "Try it with sudo."
            };
            format!("Only the user who runs the server on {folder} may manage it. {cure}")
        }
        _ => format!("The server on {folder} did not answer: {cause}."),
    }
}
