//! Keeping other sites out. A page from elsewhere can send requests to this computer, and by giving its own name a
//! loopback address it could read the answers too.

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, StatusCode};

use crate::call::Refusal;

/// Any port will do, since a tunnel may have its own.
pub(crate) fn admit(headers: &HeaderMap) -> Result<(), Refusal> {
    let refuse = |why: &str| Err(Refusal(StatusCode::FORBIDDEN, why.to_owned()));
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |it| it.0);
    if !["127.0.0.1", "localhost"].iter().any(|own| own.eq_ignore_ascii_case(name)) {
        refuse("this server only answers to 127.0.0.1 and localhost")
    } else if headers.get_all(ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
        refuse("this server only answers its own page")
    } else {
        Ok(())
    }
}
