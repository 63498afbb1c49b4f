//! A saved link opens the same run for ever. Lines are added to `tests/golden/links.tsv`, and never changed.

#[path = "../golden/fingerprint.rs"]
mod fingerprint;

use fingerprint::{fingerprint, saved_links};

use crate::examples;

#[test]
fn saved_links_open_the_same_runs_to_the_last_bit() {
    for (saved, wanted) in saved_links() {
        assert_eq!(fingerprint(saved), wanted, "{saved}");
    }
}

#[test]
fn every_example_is_pinned() {
    let links = examples()
        .map(|document| format!("lab={}&example={}&at=100000", document["lab"], document["example"]).replace('"', ""));
    let missing = links.filter(|link| saved_links().all(|(saved, _)| saved != link));
    let lines: String = missing.map(|link| format!("{link}\t{}\n", fingerprint(&link))).collect();
    assert!(lines.is_empty(), "add these lines to tests/golden/links.tsv:\n{lines}");
}
