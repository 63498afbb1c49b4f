//! Finds or installs the tools that the build and the tests need.

use std::{env, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use xshell::{Cmd, Shell, cmd};

use crate::WASM;

const OLDEST_NODE: [u32; 2] = [20, 19];

pub struct Tools {
    npm: PathBuf,
    bindgen_root: PathBuf,
}

impl Tools {
    pub fn install(shell: &Shell) -> Result<Self> {
        let needs_node = "chalknet needs Node.js 20.19 or later, with npm, on PATH";
        let node = cmd!(shell, "node --version").read().context(needs_node)?;
        let version: Vec<u32> = node.trim_start_matches('v').split('.').map_while(|part| part.parse().ok()).collect();
        ensure!(version[..] >= OLDEST_NODE[..], "{needs_node}; this is {node}");

        if !cmd!(shell, "rustup target list --installed").read()?.contains(WASM) {
            cmd!(shell, "rustup target add {WASM}").run()?;
        }
        // The tool must be the very version of the library, so the lock file decides it.
        let package = cmd!(shell, "cargo pkgid --locked wasm-bindgen").read()?;
        let version = package.rsplit('@').next().unwrap_or_default();
        let cache = dirs::cache_dir().unwrap_or_else(|| shell.current_dir().join("target"));
        let bindgen_root = cache.join("chalknet").join(format!("wasm-bindgen-{version}"));
        let tools = Self { npm: which::which("npm").context(needs_node)?, bindgen_root };
        if !tools.bindgen("wasm-bindgen-test-runner").exists() {
            let root = &tools.bindgen_root;
            cmd!(shell, "cargo install wasm-bindgen-cli --version {version} --locked --root {root}").run()?;
        }
        tools.install_packages(shell, ".")?;
        Ok(tools)
    }

    /// Runs `npm ci` in a folder, unless its lock file is the one last installed there.
    pub fn install_packages(&self, shell: &Shell, folder: &str) -> Result<()> {
        let _inside = shell.push_dir(folder);
        let (lock, stamp) = (shell.read_file("package-lock.json")?, "node_modules/.installed-lock");
        if shell.read_file(stamp).ok().as_ref() != Some(&lock) {
            shell.cmd(&self.npm).args(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]).run()?;
            shell.write_file(stamp, lock)?;
        }
        Ok(())
    }

    pub fn bindgen(&self, program: &str) -> PathBuf {
        self.bindgen_root.join("bin").join(format!("{program}{}", env::consts::EXE_SUFFIX))
    }

    /// Runs an installed package's command, and never fetches one.
    pub fn npx<'a>(&self, shell: &'a Shell) -> Cmd<'a> {
        shell.cmd(&self.npm).args(["exec", "--no", "--"])
    }

    pub fn script<'a>(&self, shell: &'a Shell, file: &str) -> Cmd<'a> {
        cmd!(shell, "node --import tsx {file}")
    }
}

pub struct Browser {
    pub chromium: PathBuf,
    pub driver: PathBuf,
}

impl Browser {
    pub fn find_or_install(shell: &Shell) -> Result<Self> {
        if let Some(browser) = Self::find()? {
            return Ok(browser);
        }
        let has = |program| which::which(program).is_ok();
        if has("apt-get") && is_root(shell) {
            cmd!(shell, "apt-get update").run()?;
            cmd!(shell, "apt-get install --yes --no-install-recommends chromium chromium-driver")
                .env("DEBIAN_FRONTEND", "noninteractive")
                .run()?;
            return Self::find()?.context("Chromium was installed, but is not on PATH");
        }
        let commands = [
            ("apt-get", "sudo apt-get install chromium chromium-driver"),
            ("dnf", "sudo dnf install chromium chromedriver"),
            ("pacman", "sudo pacman -S chromium"),
            ("brew", "brew install --cask google-chrome chromedriver"),
            ("winget", "winget install Google.Chrome Chromium.ChromeDriver"),
        ];
        let install = commands.iter().find(|(manager, _)| has(manager)).unwrap_or(&commands[0]).1;
        bail!(
            "Chromium and ChromeDriver are needed. Set CHROMIUM and CHROMEDRIVER to their paths, or run:\n\n    {install}"
        )
    }

    fn find() -> Result<Option<Self>> {
        let find = |setting: &str, names: &[&str]| match env::var_os(setting) {
            Some(path) => which::which(&path)
                .map(Some)
                .with_context(|| format!("{setting} is {}, which is not a program", path.display())),
            None => Ok(names.iter().find_map(|name| which::which(name).ok())),
        };
        let names = [
            "chromium",
            "chromium-browser",
            "google-chrome",
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        ];
        let (chromium, driver) = (find("CHROMIUM", &names)?, find("CHROMEDRIVER", &["chromedriver"])?);
        Ok(chromium.zip(driver).map(|(chromium, driver)| Self { chromium, driver }))
    }

    /// The file that tells wasm-bindgen's test runner how to start this browser.
    pub fn write_capabilities(&self, shell: &Shell) -> Result<PathBuf> {
        let mut flags: Vec<String> = serde_json::from_str(&shell.read_file("tests/web/chromium-flags.json")?)?;
        // Chromium refuses to start as root with its sandbox on.
        flags.extend(is_root(shell).then(|| "--no-sandbox".to_owned()));
        let path = shell.current_dir().join("target/webdriver.json");
        shell.write_file(
            &path,
            json!({ "goog:chromeOptions": { "binary": self.chromium, "args": flags } }).to_string(),
        )?;
        Ok(path)
    }
}

fn is_root(shell: &Shell) -> bool {
    cmd!(shell, "id -u").read().is_ok_and(|id| id == "0")
}
