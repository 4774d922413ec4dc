//! HTTP: the page's files, and its questions, each a `POST` of JSON to `/api/NAME?lang=L`.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use oudler_records::{LONGEST, Lang, say};
use serde_json::{from_slice, json};
use tokio::sync::Semaphore;

use crate::call::{Answer, Call, Refusal};
use crate::host::Site;
use crate::{assets, guard, play, runs, setup, study};

/// The questions that may take seconds, and how many of them are worked on at once.
const SLOW: [&str; 8] = ["bot", "hint", "hand", "position", "decision", "records", "report", "compare"];
const MOST_SLOW: usize = 8;
/// A report's plots have styles of their own.
const POLICY: &str =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'";
const JSON: &str = "application/json";

#[derive(Clone)]
struct Server {
    site: Arc<Site>,
    slow: Arc<Semaphore>,
}

/// Answers on `listener` for as long as the program runs.
pub fn serve(listener: TcpListener, site: Site) -> io::Result<()> {
    let server = Server { site: Arc::new(site), slow: Arc::new(Semaphore::new(MOST_SLOW)) };
    let router = Router::new().fallback(respond).with_state(server);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

async fn respond(State(server): State<Server>, request: Request) -> Response {
    let (status, (kind, body)) = match server.content(request).await {
        Ok(content) => (StatusCode::OK, content),
        Err(Refusal(status, error)) => (status, (JSON, json!({ "error": error }).to_string())),
    };
    let headers = [
        (CONTENT_TYPE, kind),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ];
    (status, headers, body).into_response()
}

/// Sets its flag when the request is dropped, as it is if the page hangs up.
struct Waiting(Arc<AtomicBool>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Server {
    async fn content(self, request: Request) -> Result<(&'static str, String), Refusal> {
        guard::admit(request.headers())?;
        let (head, body) = request.into_parts();
        let lang = if head.uri.query() == Some("lang=fr") { Lang::French } else { Lang::English };
        let name = match (head.method, head.uri.path().strip_prefix("/api/")) {
            (Method::POST, Some(name)) => name.to_owned(),
            (Method::GET | Method::HEAD, None) => {
                let file = assets::find(head.uri.path()).ok_or_else(missing)?;
                return Ok((file.0, file.1.to_owned()));
            }
            _ => return Err(missing()),
        };
        let body = to_bytes(body, LONGEST).await.map_err(|_| {
            let why = say!(lang, "a request may be at most 1 MiB long", "une requête ne peut dépasser 1 Mio");
            Refusal(StatusCode::PAYLOAD_TOO_LARGE, why)
        })?;
        let permit =
            SLOW.contains(&&*name).then(|| self.slow.try_acquire_owned()).transpose().map_err(|_| {
                let why = say!(
                    lang,
                    "{MOST_SLOW} long jobs are running already: try again when one has ended",
                    "{MOST_SLOW} calculs sont déjà en cours : réessayez quand l'un sera fini"
                );
                Refusal(StatusCode::TOO_MANY_REQUESTS, why)
            })?;
        let waiting = Waiting(Arc::default());
        let call = Call { site: self.site, lang, stop: Arc::clone(&waiting.0) };
        let work = tokio::task::spawn_blocking(move || (answer(&call, &name, &body), permit).0);
        let answer =
            work.await.map_err(|fault| Refusal(StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()))?;
        Ok((JSON, answer?.to_string()))
    }
}

fn missing() -> Refusal {
    Refusal(StatusCode::NOT_FOUND, "there is nothing at this address".to_owned())
}

fn answer(call: &Call, name: &str, body: &[u8]) -> Answer {
    match name {
        "setup" => setup::describe(call),
        "tables" => play::list(call),
        "sit" => play::sit(call, from_slice(body)?),
        "leave" => play::leave(call, from_slice(body)?),
        "table" => play::go_on(call, from_slice(body)?),
        "bot" => play::bot(call, from_slice(body)?),
        "hint" => play::hint(call, from_slice(body)?),
        "record" => play::record(call, from_slice(body)?),
        "cards" => study::cards(call, from_slice(body)?),
        "hand" => study::hand(call, from_slice(body)?),
        "text" => study::text(body),
        "records" => study::records(call, from_slice(body)?),
        "scenes" => study::scenes(call, from_slice(body)?),
        "position" => study::position(call, from_slice(body)?),
        "decision" => study::decision(call, from_slice(body)?),
        "report" => runs::report(call, from_slice(body)?),
        "compare" => runs::compare(call, from_slice(body)?),
        _ => Err(missing()),
    }
}
