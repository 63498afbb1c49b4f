//! Shared by the native and the browser tests, which must agree to the last bit.

use chalknet_core::{link, session::Session};
use chalknet_labs::labs;

/// Each saved link, with the fingerprint that it must have.
pub fn saved_links() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("links.tsv").lines().filter_map(|line| line.split_once('\t'))
}

/// The position that a link opens at, and an FNV-1a hash of the state and figures there.
pub fn fingerprint(saved: &str) -> String {
    let mut run = Session::new(labs(), link::read(labs(), saved).unwrap()).unwrap();
    run.finish().unwrap();
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let figures: Vec<f64> = run.readouts().iter().map(|readout| readout.value).collect();
    format!(
        "{:.3} {:016x}",
        run.position(),
        format!("{}{figures:?}", run.state()).bytes().fold(0xcbf2_9ce4_8422_2325, mix)
    )
}
