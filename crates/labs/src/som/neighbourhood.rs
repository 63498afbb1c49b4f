//! How strongly each unit shares in the winner's move.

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
    /// The Gaussian is a product of one factor for each direction: these, by offset.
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
            along: vec![1.0; lattice.columns << lattice.stagger()],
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
        let reach = reach.min(self.cutoff);
        (self.sigma, self.limit) = (sigma, reach * reach * (1.0 + SLACK));
        let first = libm::exp(-self.lattice.pitches()[0] / (2.0 * sigma * sigma));
        let first_down = if self.lattice.grid == Grid::Hexagonal { first * first * first } else { first };
        let most = ((reach as usize + 1) << self.lattice.stagger()) + 1;
        fill_bell(&mut self.along, most, first);
        fill_bell(&mut self.down, most, first_down);
    }

    pub fn is_cut_off(&self, offset: Place) -> bool {
        self.lattice.square(offset) > self.cutoff * self.cutoff * (1.0 + SLACK)
    }

    /// h, for a unit at this offset from the winner.
    pub fn strength(&self, offset @ [along, down, deep]: Place) -> f64 {
        let square = self.lattice.square(offset);
        let bell = || self.along[along] * (self.down[down] * self.down[deep]);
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
        let lattice @ Lattice { grid, columns, rows, layers } = self.lattice;
        let (centre, stagger, [across, upright]) = (lattice.place(winner), lattice.stagger(), lattice.pitches());
        let is_product = self.profile == Profile::Gaussian && grid != Grid::Ring;
        let (most, per_place) = ((self.limit / upright).sqrt() as usize, 1.0 / across);
        let near = |at: usize, count: usize| at.saturating_sub(most)..count.min(at + most + 1);
        for layer in near(centre[2], layers) {
            for row in near(centre[1], rows) {
                let (down, deep, shift) = (row.abs_diff(centre[1]), layer.abs_diff(centre[2]), row & stagger);
                let room = self.limit - lattice.square([0, down, deep]);
                if room < 0.0 {
                    continue;
                }
                let half = if grid == Grid::Ring { columns } else { (room * per_place).sqrt() as usize };
                let first = (centre[0].saturating_sub(half + shift) + stagger) >> stagger;
                let end = columns.min((centre[0] + half + 1 + stagger - shift) >> stagger);
                let (base, factor) = ((layer * rows + row) * columns, self.down[down] * self.down[deep]);
                let along = |column: usize| (column << stagger) + shift;
                if is_product {
                    for column in first..end {
                        visit(base + column, self.along[along(column).abs_diff(centre[0])] * factor);
                    }
                } else {
                    for column in first..end {
                        visit(base + column, self.strength(lattice.offset(centre, [along(column), row, layer])));
                    }
                }
            }
        }
    }
}

/// Entry k is `first` to the power k², for the first `most` entries.
#[inline]
fn fill_bell(bell: &mut [f64], most: usize, first: f64) {
    let (mut value, mut ratio) = (1.0, first);
    for entry in bell.iter_mut().take(most) {
        *entry = value;
        (value, ratio) = (value * ratio, ratio * (first * first));
    }
}
