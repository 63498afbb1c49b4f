//! The classes of the rows, from one column of labels or from one column for each class, and the test rows.

use chalknet_core::{
    Fault, Result, Text,
    data::Data,
    number::show,
    random::{Random, Stream},
    text,
};

/// As many as can be told apart by colour and shape.
pub const MOST_CLASSES: usize = 40;

pub struct Classes {
    /// In rising order. With one column for each class, a label is the index of its column.
    pub labels: Vec<f64>,
    pub of_row: Vec<usize>,
    pub is_one_of_many: bool,
}

impl Classes {
    /// `others` are the labels of the prototypes, which no row need have.
    pub fn new(data: &Data, others: &[f64]) -> Result<Self> {
        let (targets, columns) = (&data.targets, data.targets.width());
        let is_one_of_many = columns > 1;
        let (mut labels, of_row): (Vec<f64>, Vec<f64>) = match is_one_of_many {
            true => ((0..columns).map(|column| column as f64).collect(), marked_columns(data)?),
            false => (targets.values().to_vec(), targets.values().to_vec()),
        };
        if let Some(unit) = others.iter().position(|label| is_one_of_many && !labels.contains(label)) {
            let last = columns - 1;
            let accepts = text!("the index of a target column, from 0 to {last}", "期望输出的列号（0 到 {last}）");
            return Err(Fault::expected(format_args!("start.classes[{unit}]"), &accepts, &show(others[unit], 6)));
        }
        labels.extend(others);
        labels.sort_unstable_by(f64::total_cmp);
        labels.dedup();
        let count = labels.len();
        if count > MOST_CLASSES {
            let problem = text!(
                "must name at most {MOST_CLASSES} classes, not {count}. LVQ learns classes; counter-propagation learns quantities.",
                "最多只能有 {MOST_CLASSES} 个类别，而不是 {count} 个。LVQ 学习的是类别；连续的数值请用对偶传播网络。"
            );
            return Err(Fault::new("data.targets", problem));
        }
        let mut classes = Self { labels, of_row: Vec::new(), is_one_of_many };
        classes.of_row = of_row.into_iter().map(|label| classes.find(label)).collect();
        Ok(classes)
    }

    pub fn count(&self) -> usize {
        self.labels.len()
    }

    pub fn find(&self, label: f64) -> usize {
        self.labels.partition_point(|known| *known < label)
    }

    /// The number by which people know a class: they count columns from 1.
    pub fn number(&self, class: usize) -> f64 {
        self.labels[class] + f64::from(self.is_one_of_many)
    }

    pub fn name(&self, data: &Data, class: usize) -> Text {
        let number = show(self.number(class), 6);
        let given = data.names.targets.get(class).filter(|_| self.is_one_of_many);
        given.cloned().unwrap_or_else(|| text!("class {number}", "类别 {number}"))
    }

    /// The row of targets that stands for a label.
    pub fn target(&self, label: f64) -> Vec<f64> {
        if self.is_one_of_many {
            self.labels.iter().map(|each| f64::from(*each == label)).collect()
        } else {
            vec![label]
        }
    }

    /// Those of `rows` that are in each class.
    pub fn group(&self, rows: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.count()];
        rows.into_iter().for_each(|row| groups[self.of_row[row]].push(row));
        groups
    }

    /// The test rows: the same share of each class, but never all of one.
    pub fn hold_out(&self, share: f64, seed: u64) -> Vec<usize> {
        let (mut test, mut random) = (Vec::new(), Random::new(seed, Stream::Data));
        for mut rows in self.group(0..self.of_row.len()) {
            random.shuffle(&mut rows);
            let count = ((share * rows.len() as f64).round() as usize).min(rows.len().saturating_sub(1));
            test.extend(&rows[..count]);
        }
        test
    }
}

fn marked_columns(data: &Data) -> Result<Vec<f64>> {
    let marked = |(row, targets): (usize, &[f64])| {
        let low = targets.iter().copied().fold(f64::MAX, f64::min);
        let mut high = (0..targets.len()).filter(|column| targets[*column] > low);
        if let (Some(column), None) = (high.next(), high.next()) {
            return Ok(column as f64);
        }
        let place = row + 1;
        let problem = text!(
            "(row {place}) must mark one class, as 0, 1, 0 does. Or give the classes as one column of labels.",
            "第 {place} 行应恰好标出一个类别，如 0, 1, 0。也可以只用一列类别标号。"
        );
        Err(Fault::new(format_args!("data.targets[{row}]"), problem))
    };
    data.targets.rows().enumerate().map(marked).collect()
}
