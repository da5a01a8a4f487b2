//! Serves the files that are compiled into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// A text file that [`embed`] has compiled into the program, for the web port or the host's page.
pub struct File {
    pub name: &'static str,
    pub text: &'static str,
}

/// Makes a [`File`] from one name, or a slice of them from a list of names. The folder is relative
/// to the source file that calls this, and ends in a slash.
macro_rules! embed {
    ($folder:literal, $name:literal) => {
        $crate::net::web::File { name: $name, text: include_str!(concat!($folder, $name)) }
    };
    ($folder:literal, [$($name:literal),* $(,)?]) => {
        &[$(embed!($folder, $name)),*]
    };
}
pub(crate) use embed;

/// Serves each file under its own name. The prefix starts and ends with a slash.
pub fn file_routes<S: Clone + Send + Sync + 'static>(
    prefix: &str,
    files: impl Iterator<Item = &'static File>,
) -> Router<S> {
    let mut router = Router::new();
    for file in files {
        let path = format!("{prefix}{}", file.name);
        let response = ([(header::CONTENT_TYPE, content_type(file.name))], file.text);
        router = router.route(&path, get(response));
    }
    router
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("py") => "text/x-python; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
