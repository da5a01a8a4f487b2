//! The files that the host's page hands out: a backup, and any sheet as a workbook.

use std::cell::Cell;
use std::sync::Arc;

use anyhow::Result;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use tokio::runtime::Handle;
use tokio_util::io::ReaderStream;
use tracing::info;

use crate::admin::actions::standing;
use crate::admin::export::{Format, Sheet};
use crate::admin::{Admin, Which};
use crate::services::Services;
use crate::store::{OpenError, Snapshot, database_in, temporary_copy};

type Download<T> = Result<T, (StatusCode, String)>;

pub async fn backup(State(admin): State<Arc<Admin>>) -> Download<Body> {
    let copying = read(&admin, |snapshot, services| {
        // The data folder is private, as a backup must be.
        let copy = temporary_copy(&database_in(&services.settings.server.data))?;
        snapshot.check_indexes()?;
        snapshot.copy_into(copy.path())?;
        Ok(copy.into_file())
    });
    let file = tokio::fs::File::from_std(copying.await?);
    let body = Body::from_stream(ReaderStream::new(file));
    info!("the host's page has taken a backup");
    Ok(body)
}

/// A header tells the page if a contest's places were left out, so that it can warn the host.
pub async fn workbook(
    State(admin): State<Arc<Admin>>,
    Query(sheet): Query<Sheet>,
) -> Download<impl IntoResponse> {
    read(&admin, move |snapshot, services| {
        let lacks_places = Cell::new(false);
        let is_final = |name: &str| {
            let contest = Which::Named(name.into());
            let waiting =
                Handle::current().block_on(standing::has_waiting_results(&contest, services));
            let is_waiting = waiting.unwrap_or(false);
            if is_waiting {
                lacks_places.set(true);
            }
            !is_waiting
        };
        let workbook = sheet.make(snapshot, Format::Xlsx, &is_final)?;
        let headers = [("yore-lacks-places", lacks_places.get().to_string())];
        Ok((headers, workbook))
    })
    .await
}

/// Reads the database on a thread of its own, so that no player waits for it.
async fn read<T: Send + 'static>(
    admin: &Arc<Admin>,
    make: impl FnOnce(&Snapshot, &Services) -> Result<T> + Send + 'static,
) -> Download<T> {
    let services = admin.services.clone();
    // A workbook can take hundreds of megabytes, so downloads are made one at a time.
    let only_user = admin.whole_database.clone().lock_owned().await;
    let made = tokio::task::spawn_blocking(move || {
        let _only_user = only_user;
        let mut snapshot = Snapshot::open(&database_in(&services.settings.server.data))?;
        snapshot.give_up_on(services.stopping.clone())?;
        make(&snapshot, &services)
    });
    let made = made.await.unwrap_or_else(|stopped| Err(stopped.into()));
    made.map_err(|why| (StatusCode::CONFLICT, explain(&why)))
}

/// Words a failure for the page. The store's message for a missing file suggests flags, which are
/// of no use there.
fn explain(failure: &anyhow::Error) -> String {
    match failure.downcast_ref() {
        Some(OpenError::Missing(file)) => format!("{} has been deleted or moved.", file.display()),
        _ => failure.to_string(),
    }
}
