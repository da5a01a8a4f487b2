//! The signals that ask the program to stop.

use std::io;

/// Returns a future that ends at a stop signal. It listens at once, so it needs a tokio runtime.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // Passing a file-size limit would kill the process. With SIGXFSZ caught, the write just fails.
    // Tokio goes on catching a signal after its listener is dropped.
    let file_too_large = SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw());
    drop(signal(file_too_large)?);
    let mut kinds = vec![SignalKind::interrupt(), SignalKind::terminate()];
    if !is_hang_up_ignored() {
        kinds.push(SignalKind::hangup());
    }
    let mut signals = kinds.into_iter().map(signal).collect::<io::Result<Vec<_>>>()?;
    Ok(async move {
        let arrivals = signals.iter_mut().map(|signal| Box::pin(signal.recv()));
        futures_util::future::select_all(arrivals).await;
    })
}

/// Returns whether SIGHUP is ignored, as it is under `nohup`. No safe call can read that, but a
/// child inherits it, so this checks whether a child survives its own SIGHUP.
#[cfg(unix)]
fn is_hang_up_ignored() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    child.is_ok_and(|child| child.status.success())
}

#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_logoff, ctrl_shutdown};

    let mut interrupt = ctrl_c()?;
    let mut broken_off = ctrl_break()?;
    let mut close = ctrl_close()?;
    // Windows sends this only to services, whenever anybody logs off. It must not stop one.
    let mut logoff = ctrl_logoff()?;
    let mut shutdown = ctrl_shutdown()?;
    tokio::spawn(async move { while logoff.recv().await.is_some() {} });
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = broken_off.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
