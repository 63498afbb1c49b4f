use super::*;

#[test]
fn typed_decimals_are_taken_exactly_from_step_0() {
    for (middle, wanted) in [([0.2, 0.2], false), ([0.2, 0.200_000_001], true), ([0.2, 0.200_000_000_000_001], true)] {
        assert_eq!(is_separable(&json!([[0.1, 0.1], middle, [0.3, 0.3]]), json!([[1], [0], [1]])), wanted);
    }
    // These are in line as decimals, though not as binary fractions.
    assert!(!is_separable(&json!([[0.1, 0.7], [0.2, 0.8], [0.3, 0.9]]), json!([[1], [0], [1]])));
    assert!(is_separable(&json!([[1, 1], [1.000_000_001, 1]]), json!([[1], [0]])));
    assert!(!is_separable(&json!([[1, 1], [5, 2], [1, 1]]), json!([[1], [1], [0]])));
    assert!(is_separable(&json!([[1, 1], [1, 1]]), json!([[0], [0]])));
}

#[test]
fn a_separable_run_that_reaches_its_limit_says_so() {
    let data = json!({ "inputs": [[1], [1.000_000_001]], "targets": [[1], [-1]] });
    let mut run = open(json!({ "lab": "perceptron", "settings": { "maxEpochs": 50 }, "data": data }));
    assert_eq!((run.run_out(), run.progress().epoch), (Reason::Limit, 50));
    assert!(run.message().contains("The classes are linearly separable"));
}

#[test]
fn a_search_too_long_for_the_start_goes_on_in_slices_and_ends_before_the_run_does() {
    let mut random = Random::new(1, Stream::Data);
    let inputs: Vec<Vec<f64>> = (0..1100).map(|_| (0..420).map(|_| random.normal()).collect()).collect();
    for (is_separable, epochs, reason) in
        [(false, 1, Reason::Inseparable), (true, 1, Reason::Limit), (true, 999, Reason::Converged)]
    {
        let target = |input: &Vec<f64>| [if is_separable { input[0] } else { random.normal() }.signum()];
        let data = json!({ "inputs": inputs, "targets": Vec::from_iter(inputs.iter().map(target)) });
        let mut run = open(json!({ "lab": "perceptron", "settings": { "maxEpochs": epochs }, "data": data }));
        assert!(is_separable || run.readouts().iter().all(|readout| readout.id != "separable"));
        run.aim_at(1e9).unwrap();
        let slices = (0..).take_while(|_| !run.work(1_000_000).unwrap()).count();
        assert!(slices > 0);
        assert_eq!((run.stop().unwrap().reason, run.measure("separable")), (reason, f64::from(is_separable)));
    }
}

#[test]
fn the_verdict_says_which_space_it_is_about() {
    let verdict = |id| {
        let readouts = crate::testing::example("perceptron", id).readouts();
        let readout = readouts.into_iter().find(|readout| readout.id == "separable").unwrap();
        format!("{} {}", readout.label.en, readout.words.unwrap().en)
    };
    assert_eq!(["xor", "xor-two-layers"].map(verdict), ["separable no", "Y separable yes"]);
}
