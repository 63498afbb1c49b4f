//! The logic gates that a unit can be asked to be, and how it is judged.

use chalknet_core::choices;

use super::model::Neuron;

/// The search for a contradiction compares every two rows.
const MOST_ROWS_COMPARED: usize = 256;

choices! {
    pub enum Gate {
        None = "none" ("none", "不指定"),
        And = "and" ("AND", "与"),
        Or = "or" ("OR", "或"),
        Not = "not" ("NOT", "非"),
        Nand = "nand" ("NAND", "与非"),
        Nor = "nor" ("NOR", "或非"),
        Majority = "majority" ("majority", "多数表决"),
        Inhibit = "inhibit" ("last input inhibits", "末位输入抑制"),
        Xor = "xor" ("XOR", "异或"),
    }
}

impl Gate {
    /// The usual number of inputs.
    pub fn inputs(self) -> usize {
        match self {
            Self::Not => 1,
            Self::Majority | Self::Inhibit => 3,
            _ => 2,
        }
    }

    /// Whether the unit should fire. An input of a half or more is on.
    pub fn wants(self, input: &[f64]) -> bool {
        let is_on = |value: &&f64| **value >= 0.5;
        let on = input.iter().filter(is_on).count();
        match self {
            Self::None => false,
            Self::And => on == input.len(),
            Self::Or => on > 0,
            Self::Not | Self::Nor => on == 0,
            Self::Nand => on < input.len(),
            Self::Majority => 2 * on > input.len(),
            Self::Inhibit => on > 0 && input.last().filter(is_on).is_none(),
            Self::Xor => on % 2 == 1,
        }
    }
}

/// Raising one input must turn the unit on between two rows, and off between two others.
pub struct Contradiction {
    pub input: usize,
    pub on: [usize; 2],
    pub off: [usize; 2],
}

impl Neuron {
    /// The outputs that stand for off and on.
    pub fn logic_levels(&self) -> [f64; 2] {
        Some(self.transfer.bounds()).filter(|bounds| bounds[1].is_finite()).unwrap_or([0.0, 1.0])
    }

    pub fn is_wanted(&self, row: usize) -> bool {
        self.settings.gate.wants(self.data.inputs.row(row))
    }

    /// An output is on when it is nearer to the high level than to the low one.
    pub fn is_right(&self, row: usize) -> bool {
        let ([low, high], output) = (self.logic_levels(), self.transfer.at(self.net_of(self.data.inputs.row(row))));
        (output > (low + high) / 2.0) == self.is_wanted(row)
    }

    pub fn wrong_rows(&self) -> usize {
        (0..self.data.rows()).filter(|row| !self.is_right(*row)).count()
    }

    pub fn contradiction(&self) -> Option<Contradiction> {
        let (inputs, rows) = (&self.data.inputs, self.data.rows().min(MOST_ROWS_COMPARED));
        let mut found = vec![[None; 2]; inputs.width()];
        let wanted: Vec<bool> = (0..rows).map(|row| self.is_wanted(row)).collect();
        let pairs = (0..rows).flat_map(|from| (0..rows).map(move |to| [from, to]));
        for [from, to] in pairs.filter(|[from, to]| wanted[*from] != wanted[*to]) {
            let (before, after) = (inputs.row(from), inputs.row(to));
            let mut changed = (0..inputs.width()).filter(|input| before[*input] != after[*input]);
            let (Some(input), None) = (changed.next(), changed.next()) else { continue };
            if after[input] > before[input] {
                found[input][usize::from(wanted[to])].get_or_insert([from, to]);
            }
        }
        found.into_iter().enumerate().find_map(|(input, [off, on])| Some(Contradiction { input, on: on?, off: off? }))
    }
}
