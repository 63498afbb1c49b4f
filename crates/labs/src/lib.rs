//! The labs. Adding one takes a folder, its `mod` line, and its entry in the registry.

mod art;
mod backprop;
mod competitive;
mod counterprop;
mod datasets;
mod held_out;
mod hopfield;
mod inequalities;
mod landscape;
mod lvq;
mod neuron;
mod perceptron;
mod pixels;
mod plane;
mod prototypes;
mod rules;
mod scaling;
mod som;
#[cfg(test)]
mod testing;
mod voronoi;

use std::sync::LazyLock;

use chalknet_core::lab::Lab;

/// Every lab, in the order of the course.
pub fn labs() -> &'static [Lab] {
    static LABS: LazyLock<Vec<Lab>> = LazyLock::new(|| {
        vec![
            neuron::lab(),
            rules::lab(),
            perceptron::lab(),
            backprop::lab(),
            competitive::lab(),
            som::lab(),
            art::lab(),
            lvq::lab(),
            counterprop::lab(),
            hopfield::lab(),
        ]
    });
    &LABS
}
