//! `cargo xtask serve | build | test | bench | docs`. Each installs what it needs first.

mod serve;
mod tools;

use std::{path::Path, process::ExitCode};

use anyhow::{Result, bail};
use tools::{Browser, Tools};
use xshell::{Shell, cmd};

const WASM: &str = "wasm32-unknown-unknown";
const USAGE: &str = "usage: cargo xtask <command>

  serve [port]     build, and serve the page on loopback (port 8080 unless given)
  build            write dist/chalknet.html, dist/chalknet.js and dist/headless.js
  test             run every check
  bench [--json]   time training beside the peer libraries, in headless Chromium
  bench features [lab…]   time each feature on a small and a large input, headless and in the page
  docs             rewrite docs/labs.md from the labs' declarations";

fn main() -> ExitCode {
    dispatch().inspect_err(|error| eprintln!("{error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn dispatch() -> Result<()> {
    let shell = Shell::new()?;
    // Read at run time, because a cached binary may have been built in another checkout.
    shell.change_dir(Path::new(&shell.var("CARGO_MANIFEST_DIR")?).join("../.."));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let tools = || Tools::install(&shell);
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["build"] => build(&shell, &tools()?),
        ["serve", ref port @ ..] if port.len() <= 1 => {
            let server = serve::listen(port.first().unwrap_or(&"8080"))?;
            build(&shell, &tools()?)?;
            serve::run(&server, &shell.current_dir())
        }
        ["test"] => test(&shell, &tools()?),
        ["bench", ref options @ ..] if options.iter().all(|option| *option == "--json") => {
            bench(&shell, &tools()?, "bench/run.ts", options)
        }
        ["bench", "features", ref labs @ ..] => bench(&shell, &tools()?, "bench/features.ts", labs),
        ["docs"] => {
            let tools = tools()?;
            build(&shell, &tools)?;
            Ok(shell.write_file("docs/labs.md", tools.script(&shell, "web/build/reference.ts").read()? + "\n")?)
        }
        _ => bail!(USAGE),
    }
}

fn build(shell: &Shell, tools: &Tools) -> Result<()> {
    cmd!(shell, "cargo build --locked --release --target {WASM} --package chalknet-wasm").run()?;
    let metadata: serde_json::Value =
        serde_json::from_str(&cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?)?;
    let module = Path::new(metadata["target_directory"].as_str().unwrap_or("target"))
        .join(WASM)
        .join("release/chalknet_wasm.wasm");
    let bindgen = tools.bindgen("wasm-bindgen");
    cmd!(shell, "{bindgen} {module} --target web --out-dir web/generated --out-name core")
        .args(["--omit-default-module-path", "--remove-name-section", "--remove-producers-section"])
        .run()?;
    Ok(tools.script(shell, "web/build/bundle.ts").run()?)
}

fn test(shell: &Shell, tools: &Tools) -> Result<()> {
    let browser = Browser::find_or_install(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(shell, "cargo clippy --locked --package chalknet-wasm --all-targets --target {WASM} -- -D warnings").run()?;
    cmd!(shell, "cargo test --locked --workspace --exclude chalknet-wasm --exclude xtask").run()?;
    build(shell, tools)?;
    tools.install_packages(shell, "bench")?;
    tools.npx(shell).args(["biome", "ci", "--error-on-warnings"]).run()?;
    tools.npx(shell).args(["tsc", "--noEmit"]).run()?;
    cmd!(shell, "cargo test --locked --package chalknet-wasm --target {WASM} --test browser")
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER", tools.bindgen("wasm-bindgen-test-runner"))
        .env("CHROMEDRIVER", &browser.driver)
        .env("WASM_BINDGEN_TEST_WEBDRIVER_JSON", browser.write_capabilities(shell)?)
        .env("WASM_BINDGEN_TEST_TIMEOUT", "120")
        .run()?;
    let mut files = shell.read_dir("tests/web")?;
    files.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    Ok(cmd!(shell, "node --test --test-concurrency=1 --test-reporter=spec {files...}")
        .env("CHROMIUM", &browser.chromium)
        .run()?)
}

fn bench(shell: &Shell, tools: &Tools, script: &str, options: &[&str]) -> Result<()> {
    let browser = Browser::find_or_install(shell)?;
    build(shell, tools)?;
    tools.install_packages(shell, "bench")?;
    Ok(tools.script(shell, script).args(options).env("CHROMIUM", &browser.chromium).run()?)
}
