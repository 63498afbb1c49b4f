//! How strongly each unit shares in the winner's move.

use std::ops::Range;

use chalknet_core::choices;

use super::{
    lattice::{Grid, Lattice, Place},
    settings::Settings,
};

/// This many radii out, a bell is below 10⁻¹⁷ and too small to change a weight.
const BELL_REACH: f64 = 9.0;
/// Keeps a distance that equals the radius but for rounding on the side where it is by hand.
const SLACK: f64 = 1e-12;

choices! {
    pub enum Profile {
        Gaussian = "gaussian" ("Gaussian", "高斯函数"),
        Bubble = "bubble" ("bubble", "气泡函数"),
        MexicanHat = "mexican-hat" ("Mexican hat", "墨西哥帽函数"),
        ChefHat = "chef-hat" ("chef’s hat", "厨师帽函数"),
    }
}

#[derive(Clone)]
pub struct Neighbourhood {
    lattice: Lattice,
    profile: Profile,
    inhibition: f64,
    cutoff: f64,
    pub sigma: f64,
    /// No unit moves whose g² is above this.
    limit: f64,
    /// The limit in quarters, of which every g² is a whole number.
    quarters: Option<u64>,
    /// How many places the neighbourhood reaches along a row, by the row's offset in layers and then in rows.
    spans: Vec<Option<usize>>,
    /// The Gaussian is a product of one factor for each direction: these, by offset.
    /// The first runs both ways from its middle, so that a row of units can read it straight through.
    along: Vec<f64>,
    down: Vec<f64>,
}

impl Neighbourhood {
    pub fn new(lattice: Lattice, settings: &Settings, sigma: f64) -> Self {
        let mut neighbourhood = Self {
            lattice,
            profile: settings.neighbourhood,
            inhibition: settings.inhibition,
            cutoff: settings.cutoff.unwrap_or(f64::INFINITY),
            sigma,
            limit: 0.0,
            quarters: None,
            spans: vec![None; lattice.rows * lattice.layers],
            along: vec![1.0; 2 * (lattice.columns << lattice.stagger()) + 1],
            down: vec![1.0; lattice.rows.max(lattice.layers)],
        };
        neighbourhood.resize(sigma);
        neighbourhood
    }

    #[inline]
    pub fn resize(&mut self, sigma: f64) {
        let reach = match self.profile {
            Profile::Gaussian | Profile::MexicanHat => BELL_REACH * sigma,
            Profile::Bubble => 2.0 * sigma,
            Profile::ChefHat => sigma,
        };
        let reach = if reach < self.cutoff { reach } else { self.cutoff };
        (self.sigma, self.limit) = (sigma, reach * reach * (1.0 + SLACK));
        let first = libm::exp(-self.lattice.pitches()[0] / (2.0 * sigma * sigma));
        let first_down = if self.lattice.grid == Grid::Hexagonal { first * first * first } else { first };
        let most = ((reach as usize + 1) << self.lattice.stagger()) + 1;
        let middle = self.along.len() / 2;
        for (offset, factor) in (0..most.min(middle + 1)).zip(bell(first)) {
            (self.along[middle - offset], self.along[middle + offset]) = (factor, factor);
        }
        self.down.iter_mut().take(most).zip(bell(first_down)).for_each(|(entry, factor)| *entry = factor);
        let quarters = (4.0 * self.limit) as u64;
        if self.quarters.replace(quarters) != Some(quarters) {
            self.measure_spans();
        }
    }

    #[cold]
    fn measure_spans(&mut self) {
        let lattice @ Lattice { grid, columns, rows, .. } = self.lattice;
        let limit = (4.0 * self.limit).floor() / 4.0;
        for (line, span) in self.spans.iter_mut().enumerate() {
            let room = limit - lattice.square([0, line % rows, line / rows]);
            let places = if grid == Grid::Ring { columns } else { (room / lattice.pitches()[0]).sqrt() as usize };
            *span = (room >= 0.0).then_some(places);
        }
    }

    pub fn is_cut_off(&self, offset: Place) -> bool {
        self.lattice.square(offset) > self.cutoff * self.cutoff * (1.0 + SLACK)
    }

    /// h, for a unit at this offset from the winner.
    pub fn strength(&self, offset @ [along, down, deep]: Place) -> f64 {
        let square = self.lattice.square(offset);
        let bell = || self.along[self.along.len() / 2 + along] * (self.down[down] * self.down[deep]);
        match self.profile {
            _ if square == 0.0 => 1.0,
            _ if square > self.limit => 0.0,
            Profile::Gaussian => bell(),
            Profile::MexicanHat => (1.0 - self.inhibition * square / (self.sigma * self.sigma)) * bell(),
            Profile::Bubble => f64::from((self.lattice.ring(offset) as f64) < self.sigma * (1.0 - SLACK)),
            Profile::ChefHat => 1.0,
        }
    }

    /// Calls `visit` with each unit within reach of the winner, and its h.
    #[inline(always)]
    pub fn sweep(&self, winner: usize, mut visit: impl FnMut(usize, f64)) {
        self.each_row(winner, |run, row| row.spread(run, &mut visit));
    }

    /// The same, handing over each unit's entry in `units`.
    #[inline(always)]
    pub fn sweep_over<Unit>(&self, winner: usize, units: &mut [Unit], mut visit: impl FnMut(&mut Unit, f64)) {
        self.each_row(winner, |run, row| row.spread(&mut units[run], &mut visit));
    }

    /// Calls `visit` with the units that are within reach in each row.
    #[inline(always)]
    fn each_row(&self, winner: usize, mut visit: impl FnMut(Range<usize>, Stretch)) {
        let lattice @ Lattice { columns, rows, layers, .. } = self.lattice;
        let (centre, stagger) = (lattice.place(winner), lattice.stagger());
        let most = (self.limit / lattice.pitches()[1]).sqrt() as usize;
        let near = |at: usize, count: usize| at.saturating_sub(most)..count.min(at + most + 1);
        for layer in near(centre[2], layers) {
            for row in near(centre[1], rows) {
                let (down, deep, shift) = (row.abs_diff(centre[1]), layer.abs_diff(centre[2]), row & stagger);
                let Some(span) = self.spans[deep * rows + down] else { continue };
                let first = (centre[0].saturating_sub(span + shift) + stagger) >> stagger;
                let end = columns.min((centre[0] + span + 1 + stagger - shift) >> stagger).max(first);
                let (base, from) = ((layer * rows + row) * columns, [(first << stagger) + shift, row, layer]);
                let factor = self.down[down] * self.down[deep];
                visit(base + first..base + end, Stretch { around: self, centre, from, factor });
            }
        }
    }
}

/// Units side by side in one row, `from` a place on.
struct Stretch<'a> {
    around: &'a Neighbourhood,
    centre: Place,
    from: Place,
    /// The row's own factor of the Gaussian.
    factor: f64,
}

impl Stretch<'_> {
    #[inline(always)]
    fn spread<Unit>(self, units: impl IntoIterator<Item = Unit>, mut visit: impl FnMut(Unit, f64)) {
        let Self { around: around @ Neighbourhood { lattice, along, .. }, centre, from: [first, row, layer], factor } =
            self;
        let bell = &along[along.len() / 2 + first - centre[0]..];
        match (around.profile, lattice.grid) {
            (Profile::Gaussian, Grid::Rectangular | Grid::Chain | Grid::Cubic) => {
                units.into_iter().zip(bell).for_each(|(unit, along)| visit(unit, along * factor));
            }
            (Profile::Gaussian, Grid::Hexagonal) => {
                units.into_iter().zip(bell.iter().step_by(2)).for_each(|(unit, along)| visit(unit, along * factor));
            }
            _ => {
                for (at, unit) in units.into_iter().enumerate() {
                    visit(
                        unit,
                        around.strength(lattice.offset(centre, [first + (at << lattice.stagger()), row, layer])),
                    );
                }
            }
        }
    }
}

/// Entry k is `first` to the power k².
#[inline]
fn bell(first: f64) -> impl Iterator<Item = f64> {
    let (mut value, mut ratio) = (1.0, first);
    std::iter::repeat_with(move || {
        let entry = value;
        (value, ratio) = (value * ratio, ratio * (first * first));
        entry
    })
}
