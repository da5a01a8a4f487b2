//! The files that the host's page hands out: a backup, and any sheet as a workbook.

use std::sync::Arc;

use anyhow::Result;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use tempfile::NamedTempFile;
use tokio::runtime::Handle;
use tokio_util::io::ReaderStream;
use tracing::info;

use crate::admin::Admin;
use crate::admin::actions::contest;
use crate::admin::export::{Format, Sheet};
use crate::session::Services;
use crate::store::{Snapshot, database_in};

type Download<T> = Result<T, (StatusCode, String)>;

pub async fn backup(State(admin): State<Arc<Admin>>) -> Download<Body> {
    let file = read(&admin, |snapshot, services| {
        // The data folder is private, as a backup must be.
        let copy = NamedTempFile::new_in(&services.settings.server.data)?;
        snapshot.check_indexes()?;
        snapshot.copy_into(copy.path())?;
        Ok(copy.into_file())
    });
    let body = Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file.await?)));
    info!("the host's page has taken a backup");
    Ok(body)
}

pub async fn workbook(
    State(admin): State<Arc<Admin>>,
    Query(sheet): Query<Sheet>,
) -> Download<Vec<u8>> {
    read(&admin, move |snapshot, services| {
        let is_final = |name: &str| {
            let waiting = Handle::current().block_on(contest::has_waiting_results(name, services));
            !waiting.unwrap_or(false)
        };
        sheet.make(snapshot, Format::Xlsx, &is_final)
    })
    .await
}

/// Reads the database on a thread of its own, so that no player waits for it.
async fn read<T: Send + 'static>(
    admin: &Arc<Admin>,
    make: impl FnOnce(&Snapshot, &Services) -> Result<T> + Send + 'static,
) -> Download<T> {
    let admin = admin.clone();
    let made = tokio::task::spawn_blocking(move || {
        // `forget` cannot erase anything while the database is being read, so it waits its turn.
        let (_turn, services) = (admin.turn.blocking_lock(), &admin.services);
        make(&Snapshot::open(&database_in(&services.settings.server.data))?, services)
    });
    let made = made.await.unwrap_or_else(|stopped| Err(stopped.into()));
    made.map_err(|why| (StatusCode::CONFLICT, why.to_string()))
}
