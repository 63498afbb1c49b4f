//! Serves the built files on loopback.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Response, Server};

/// Nothing else in the checkout is served.
const FILES: [(&str, &str, &str); 4] = [
    ("/", "dist/chalknet.html", "text/html"),
    ("/chalknet.html", "dist/chalknet.html", "text/html"),
    ("/chalknet.js", "dist/chalknet.js", "text/javascript"),
    ("/headless.js", "dist/headless.js", "text/javascript"),
];

pub fn listen(port: &str) -> Result<Server> {
    let port: u16 = port.parse().with_context(|| format!("the port must be a number up to 65535, not {port}"))?;
    Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot use port {port} ({error}); name another: cargo xtask serve 8081"))
}

pub fn run(server: &Server, root: &Path) -> Result<()> {
    println!("chalknet is at http://{}/ (Ctrl+C stops it)", server.server_addr());
    for request in server.incoming_requests() {
        let path = request.url().split('?').next();
        let found = FILES.iter().find(|(url, ..)| Some(*url) == path).and_then(|(_, file, kind)| {
            let header = Header::from_bytes("Content-Type", format!("{kind}; charset=utf-8")).ok()?;
            Some(Response::from_file(File::open(root.join(file)).ok()?).with_header(header).boxed())
        });
        // A browser that hangs up early is no reason to stop serving.
        let _ = request.respond(found.unwrap_or_else(|| Response::empty(404).boxed()));
    }
    Ok(())
}
