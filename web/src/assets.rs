//! The files of the page, which are built in.

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../page/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "page.css",
    "table.css",
    "api.js",
    "board.js",
    "cards.js",
    "dom.js",
    "findings.js",
    "forms.js",
    "main.js",
    "plot.js",
    "route.js",
    "stepper.js",
    "words.js",
    "work.js",
    "screens/hand.js",
    "screens/lobby.js",
    "screens/open.js",
    "screens/play.js",
    "screens/review.js",
    "screens/runs.js",
    "screens/swing.js",
];

/// The media type and the text of the file at `path`.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(_, text) = FILES.iter().find(|(name, _)| *name == path)?;
    let kind = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
