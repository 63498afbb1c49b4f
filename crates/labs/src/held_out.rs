//! The rows that are held out for testing.

use chalknet_core::data::Data;

/// Where the `test` rows are after one edit, which may have added a row or erased one. A row is left to train on.
pub fn test_rows_after_edit(test: impl Iterator<Item = usize>, earlier: &Data, data: &Data) -> Vec<usize> {
    let differs = |row: &usize| {
        data.inputs.row(*row) != earlier.inputs.row(*row) || data.targets.row(*row) != earlier.targets.row(*row)
    };
    let erased = match data.rows() < earlier.rows() {
        true => (0..data.rows()).find(differs).unwrap_or(data.rows()),
        false => usize::MAX,
    };
    test.filter(|row| *row != erased).map(|row| row - usize::from(row > erased)).take(data.rows() - 1).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_erased_row_is_told_from_its_twin_of_another_class() {
        let earlier = Data::read(&json!({ "inputs": [[1], [1], [2], [3]], "targets": [[0], [1], [0], [1]] })).unwrap();
        let mut data = earlier.clone();
        data.remove_row(0).unwrap();
        assert_eq!(test_rows_after_edit([1, 3].into_iter(), &earlier, &data), [0, 2]);
        assert_eq!(test_rows_after_edit(1..4, &earlier, &data), [0, 1]);
    }
}
