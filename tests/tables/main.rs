//! One small table, saved in the ways that people save it.

use chalknet_core::table::{Table, read};
use serde_json::{json, to_value};

fn sample(name: &str) -> Result<Table, String> {
    let bytes = std::fs::read(format!("../../tests/tables/{name}")).unwrap();
    read(&bytes, name).map_err(|fault| fault.to_string())
}

#[test]
fn every_way_of_saving_gives_the_same_rows() {
    let (plain, chinese) = (["x1", "x2", "class"], ["花萼长度", "花瓣宽度", "样本类别"]);
    let files = [
        ("clean.csv", plain),
        ("excel-utf8.csv", chinese),
        ("excel-gbk.csv", chinese),
        ("excel-unicode.txt", chinese),
        ("semicolons.csv", ["Größe", "Länge", "Klasse"]),
        ("semicolons-no-header.csv", ["column 1", "column 2", "column 3"]),
        ("title-and-blanks.csv", plain),
        ("spaces.txt", plain),
        ("typed-in-chinese.csv", plain),
    ];
    for (name, columns) in files {
        let table = sample(name).unwrap();
        assert_eq!(table.columns, columns, "{name}");
        assert_eq!(
            to_value(table.rows).unwrap(),
            json!([[-1.5, 2.25, "a"], [0.5, -3.0, "b"], [1200.75, 0.0, "a"], [4.0, 0.125, "b"]]),
            "{name}"
        );
    }
}

#[test]
fn missing_cells_are_counted_and_labels_stay_text() {
    let missing = sample("missing.csv").unwrap();
    assert_eq!((&missing.rows[1][1], &missing.rows[2][1]), (&None, &None));
    assert_eq!(missing.notes, ["Missing cells: 2."]);
    assert_eq!(
        to_value(sample("labels-stay-text.csv").unwrap().rows).unwrap(),
        json!([[1.0, 2.0, "<b>a</b>"], [3.0, 4.0, "=1+1"]])
    );
}

#[test]
fn a_row_of_units_is_not_the_header_and_units_in_cells_are_noted() {
    let table = read(b"Lab 3, spring\nx,y,size\ncm,kg,\n1,2,5 cm\n", "table").unwrap();
    assert_eq!(table.columns, ["x", "y", "size"]);
    assert!(
        table.notes[1].starts_with("Line 3 was skipped")
            && table.notes[2].starts_with("Column size was read as labels")
    );
}

#[test]
fn what_cannot_be_read_is_named() {
    assert!(sample("ragged.csv").unwrap_err().contains("2 cells on line 3"));
    assert!(sample("text-in-number.csv").unwrap_err().contains("“4O” on line 3, in column x2"));
    let cases: [(&[u8], &str); 4] = [
        (b"a,b\r\n\r\n1,2\r\n\r\n3\r\n", "on line 5"),
        (b"a\tb\n1,200\t3\n", "may mark decimals or thousands"),
        (b"PK\x03\x04\x14\0\0\0", "is not a text file"),
        (b"a,b\n", "has no rows"),
    ];
    for (bytes, cause) in cases {
        assert!(read(bytes, "table").unwrap_err().to_string().contains(cause), "{cause}");
    }
}
