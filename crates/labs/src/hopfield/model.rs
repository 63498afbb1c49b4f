//! Each unit takes the sign of its net input, alone or all together, until nothing changes.

use std::rc::Rc;

use chalknet_core::{
    Fields, Json, Result,
    cycle::CycleWatch,
    data::{Data, require_each},
    fields,
    matrix::dot,
    model::{Clock, Cost, Model, Setup, Status, Stop},
    number::cancel,
    random::{Random, Stream},
    sequence::{Order, Sequence},
    start::{Numbers, Start},
    trace::{Page, Silent, Stepped, Tracer},
};

use super::{
    checks::{count_units, require_state},
    settings::{Scale, Settings, Update},
    stops::{self, Ending},
    weights::{State, Weights},
    working,
};

/// Trying an input gives up after this many sweeps.
const MOST_PROBE_SWEEPS: usize = 100;

#[derive(Clone)]
pub struct Hopfield {
    pub settings: Settings,
    pub data: Rc<Data>,
    pub seed: u64,
    pub weights: Rc<Weights>,
    pub thresholds: Vec<f64>,
    pub state: State,
    pub energy: f64,
    /// The unit of the last asynchronous update.
    pub unit: Option<usize>,
    /// For each unit, the net input and the old state at its last update.
    pub nets: Vec<f64>,
    pub previous: Vec<f64>,
    /// WX, as of the last time that the energy was worked out in full.
    pub sums: Vec<f64>,
    pub previous_energy: f64,
    pub ending: Option<Ending>,
    has_changed_this_sweep: bool,
    sequence: Sequence,
    cycles: CycleWatch,
}

impl Model for Hopfield {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        self.previous_energy = self.energy;
        match self.settings.update {
            Update::Asynchronous => self.update_one(trace)?,
            Update::Synchronous => self.update_all(trace)?,
        }
        if self.sequence.is_between_epochs() {
            self.end_sweep();
        }
        Ok(())
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        let units = count_units(&data, start, earlier)?;
        let (accepts, states) = (settings.states.accepts(), settings.states);
        require_each(&data.inputs, "data.inputs", &accepts, |value| states.holds(value))?;
        let kept = earlier.filter(|earlier| earlier.weights.is_typed() || Rc::ptr_eq(&earlier.data, &data));
        let weights = match (start.matrix("weights", units, units)?, kept) {
            (Some(typed), _) => Rc::new(Weights::typed(typed)),
            (None, Some(earlier)) => earlier.weights.clone(),
            (None, None) => Rc::new(Weights::stored(
                &data.inputs,
                units,
                if settings.scale == Scale::Units { units as f64 } else { 1.0 },
            )),
        };
        let thresholds = start.vector("thresholds", units)?.or_else(|| Some(earlier?.thresholds.clone()));
        let state =
            start.vector("state", units)?.or_else(|| Some(earlier?.state.values().to_vec())).unwrap_or_else(|| {
                let first = data.inputs.rows().next().map_or_else(|| vec![states.low(); units], <[f64]>::to_vec);
                with_noise(first, &settings, seed)
            });
        require_state(&state, "start.state", &settings)?;
        let (order, count) =
            if settings.update == Update::Synchronous { (&Order::Listed, 1) } else { (&settings.order, units) };
        let sequence = Sequence::new(order, count, seed, earlier.map(|earlier| &earlier.sequence))?;
        let mut model = Self {
            thresholds: thresholds.unwrap_or_else(|| vec![0.0; units]),
            state: State::new(&state),
            energy: 0.0,
            unit: None,
            nets: vec![0.0; units],
            previous: state,
            sums: vec![0.0; units],
            previous_energy: 0.0,
            ending: sequence.has_done(settings.max_epochs).then_some(Ending::Limit),
            has_changed_this_sweep: !sequence.is_between_epochs(),
            cycles: CycleWatch::new(units),
            settings,
            data,
            seed,
            weights,
            sequence,
        };
        model.measure_energy();
        if let Some(place) = model.sequence.place().filter(|_| model.sequence.is_between_epochs()) {
            model.cycles.visit(model.state.values(), place);
        }
        Ok(model)
    }

    fn recode(from: &Settings, to: &Settings, data: &mut Data, start: &mut Fields) {
        from.states.recode(to.states, data.inputs.values_mut());
        let state = start.get_mut("state").and_then(Json::as_array_mut).into_iter().flatten();
        state
            .filter(|value| value.as_f64() == Some(from.states.low()))
            .for_each(|value| *value = to.states.low().into());
    }

    fn status(&self) -> Status {
        if self.ending.is_some() { Status::Stopped } else { Status::Ready }
    }

    fn stop(&self) -> Option<Stop> {
        self.ending.map(|ending| stops::explain(self, ending))
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(1)
    }

    fn cost(&self) -> Cost {
        let units = self.units() as u64;
        let sum = 30 + if self.weights.is_typed() { 2 * units } else { units / 8 };
        let work = if self.settings.update == Update::Synchronous { 2 * units * sum } else { sum };
        Cost { work, numbers: 7 * self.units() + self.cycles.numbers_held() }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        values.push(self.energy);
    }

    fn part(&self, name: &str) -> Numbers {
        match name {
            "state" => Numbers::Vector(self.state.values().to_vec()),
            "weights" => Numbers::Matrix(self.weights.matrix()),
            "thresholds" => Numbers::Vector(self.thresholds.clone()),
            _ => Numbers::One(self.energy),
        }
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.units()
    }

    /// The state in which a run from `input` ends.
    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        require_state(input, "probe", &self.settings)?;
        let start = fields([("state", input.into())]);
        let settings =
            Settings { max_epochs: self.settings.max_epochs.min(MOST_PROBE_SWEEPS), ..self.settings.clone() };
        let mut rewound = self.clone();
        rewound.sequence = Sequence::new(&Order::Listed, 1, self.seed, None)?;
        let mut trial = Self::new(
            Setup { settings, data: self.data.clone(), start: Start(&start), seed: self.seed },
            Some(&rewound),
        )?;
        while trial.ending.is_none() {
            let _ = trial.step(&mut Silent);
        }
        if let Some(page) = page {
            working::probe(page, &trial, input);
        }
        Ok(trial.state.values().to_vec())
    }
}

impl Hopfield {
    fn update_one(&mut self, trace: &mut impl Tracer) -> Stepped {
        let unit = self.sequence.take();
        let (old, net) = (self.state.values()[unit], self.net_input(unit));
        (self.unit, self.nets[unit], self.previous[unit]) = (Some(unit), net, old);
        trace.phase(|page| working::nets(page, self))?;

        let change = self.settings.next_state(net, old) - old;
        let mut rise = 0.0;
        if change != 0.0 {
            // Where W is not symmetric, the energy sees the mean of the unit's row and column.
            let felt = if self.weights.is_symmetric() { net } else { (net + self.outgoing_net(unit)) / 2.0 };
            rise = -change * felt - 0.5 * self.weights.get(unit, unit) * change * change;
            self.state.set(unit, old + change);
            self.energy = cancel(self.energy + rise, rise.abs());
            self.has_changed_this_sweep = true;
        }
        trace.phase(|page| working::new_states(page, self))?;
        trace.phase(|page| working::energy_change(page, self, unit, rise))
    }

    fn update_all(&mut self, trace: &mut impl Tracer) -> Stepped {
        self.sequence.take();
        self.previous.copy_from_slice(self.state.values());
        for unit in 0..self.units() {
            self.nets[unit] = self.net_from(self.sums[unit], unit);
        }
        trace.phase(|page| working::nets(page, self))?;

        for unit in 0..self.units() {
            self.state.set(unit, self.settings.next_state(self.nets[unit], self.previous[unit]));
        }
        self.has_changed_this_sweep = self.state.values() != self.previous;
        self.measure_energy();
        trace.phase(|page| working::new_states(page, self))?;
        trace.phase(|page| working::energy(page, self))
    }

    fn net_from(&self, sum: f64, unit: usize) -> f64 {
        cancel(sum - self.thresholds[unit], sum.abs())
    }

    pub fn net_input(&self, unit: usize) -> f64 {
        self.net_from(self.weights.incoming(unit, &self.state), unit)
    }

    fn outgoing_net(&self, unit: usize) -> f64 {
        self.weights.outgoing(unit, &self.state) - self.thresholds[unit]
    }

    /// E = −½XᵀWX + XᵀT.
    fn measure_energy(&mut self) {
        for unit in 0..self.units() {
            self.sums[unit] = self.weights.incoming(unit, &self.state);
        }
        let pairs = -0.5 * dot(self.state.values(), &self.sums);
        self.energy = cancel(pairs + dot(self.state.values(), &self.thresholds), pairs.abs());
    }

    fn end_sweep(&mut self) {
        // A typed order may leave units out, so a quiet sweep proves nothing by itself.
        let has_changed = std::mem::take(&mut self.has_changed_this_sweep);
        if !has_changed && (!matches!(self.settings.order, Order::Typed(_)) || self.unstable_unit().is_none()) {
            self.ending = Some(Ending::FixedPoint);
            return;
        }
        let period = self.sequence.place().and_then(|place| self.cycles.visit(self.state.values(), place));
        let limit = self.sequence.has_done(self.settings.max_epochs).then_some(Ending::Limit);
        self.ending = period.map(Ending::Cycle).or(limit);
    }

    pub fn unstable_unit(&self) -> Option<usize> {
        let states = self.state.values();
        (0..states.len()).find(|&unit| self.settings.next_state(self.net_input(unit), states[unit]) != states[unit])
    }

    pub fn units(&self) -> usize {
        self.weights.units
    }

    /// For each stored pattern, the number of units in which the state differs from it.
    pub fn distances(&self) -> impl Iterator<Item = usize> {
        self.data.inputs.rows().map(|pattern| pattern.iter().zip(self.state.values()).filter(|(a, b)| a != b).count())
    }
}

pub fn with_noise(mut state: Vec<f64>, settings: &Settings, seed: u64) -> Vec<f64> {
    let flips = (settings.noise * state.len() as f64).round() as usize;
    for unit in &Random::new(seed, Stream::Weights).permutation(state.len())[..flips] {
        state[*unit] = settings.states.flipped(state[*unit]);
    }
    state
}
