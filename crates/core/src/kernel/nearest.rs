//! The search for the winner among prototypes, which are the rows of a matrix, and the move towards an input.
//! A distance is summed in an order that depends on the number of inputs alone, so equal rows are equally far.

use std::array::from_fn;

use super::Pair;
use crate::{
    matrix::{Matrix, largest_size},
    number::ROUNDING,
};

/// Pairs of inputs that are summed before a unit can be eliminated. Each later stage doubles the count.
const FIRST_STAGE: usize = 4;
const FEWEST_ELIMINATED: usize = 64;
/// One group of units in so many is measured first, so that the rest have a near rival to beat.
const SCOUT_STRIDE: usize = 13;

/// Fills `squares` with the squared distance from `input` to each unit, and returns the nearest unit.
/// Distances that are equal but for rounding go to the lowest index.
#[inline]
pub fn nearest(units: &Matrix, input: &[f64], squares: &mut [f64]) -> usize {
    let least = squared_distances(units, input, squares);
    winner_at(least, units, input, squares)
}

/// The same winner and [`runner_up`] as from [`nearest`]. With many inputs it gives up on a unit as soon as that is
/// out of the contest, so the other `squares` may be too small.
#[inline]
pub fn nearest_by_elimination(units: &Matrix, input: &[f64], squares: &mut [f64]) -> usize {
    let least = match input.len() / 2 < 2 * FIRST_STAGE || units.height() < FEWEST_ELIMINATED {
        true => squared_distances(units, input, squares),
        false => eliminate(units, input, squares),
    };
    winner_at(least, units, input, squares)
}

#[inline]
fn winner_at(least: f64, units: &Matrix, input: &[f64], squares: &[f64]) -> usize {
    let size = largest_size(input);
    if least < 1e-280 && size < 1e-120 {
        return nearest_of_tiny(units, input);
    }
    first_within(squares, tie_limit(least, size)).unwrap_or(0)
}

/// The nearest unit but for `winner`, from the `squares` that [`nearest`] filled. A lone unit has none.
pub fn runner_up(input: &[f64], squares: &[f64], winner: usize) -> Option<usize> {
    let (before, after) = (&squares[..winner], &squares[winner + 1..]);
    let limit = tie_limit(least_of(before).min(least_of(after)), largest_size(input));
    first_within(before, limit).or_else(|| Some(winner + 1 + first_within(after, limit)?))
}

fn least_of(squares: &[f64]) -> f64 {
    let (eights, rest) = squares.as_chunks::<8>();
    let least = eights.iter().fold(Pair::splat(f64::INFINITY), |least, eight| least.fast_min(fold_eight(eight)));
    least.to_array().iter().chain(rest).fold(f64::INFINITY, |least, square| least.min(*square))
}

/// The least of the even places and of the odd ones.
#[inline(always)]
fn fold_eight(eight: &[f64; 8]) -> Pair {
    let [a, b, c, d]: [Pair; 4] = bytemuck::cast(*eight);
    a.fast_min(b).fast_min(c.fast_min(d))
}

/// Fills `squares`, which has a place for each unit, and returns the least of them.
pub fn squared_distances(units: &Matrix, input: &[f64], squares: &mut [f64]) -> f64 {
    assert!(input.len() == units.width() && squares.len() == units.height());
    let weights = units.values();
    match *input {
        [a] => narrow(weights, [a], squares),
        [a, b] => narrow(weights, [a, b], squares),
        [a, b, c] => narrow(weights, [a, b, c], squares),
        [a, b, c, d] => narrow(weights, [a, b, c, d], squares),
        _ => broad(units, input, squares),
    }
}

/// `W ← W + share·(X − W)`. A negative share pushes the unit away.
#[inline(always)]
pub fn move_towards(unit: &mut [f64], input: &[f64], share: f64) {
    let ((pairs, last), (targets, last_target)) = (unit.as_chunks_mut::<2>(), input.as_chunks::<2>());
    for (pair, target) in pairs.iter_mut().zip(targets) {
        let weights = Pair::from(*pair);
        *pair = (weights + (Pair::from(*target) - weights) * share).to_array();
    }
    if let ([weight], [target]) = (last, last_target) {
        *weight += share * (target - *weight);
    }
}

/// With few inputs each lane is a unit.
#[inline(always)]
fn narrow<const WIDTH: usize>(weights: &[f64], input: [f64; WIDTH], squares: &mut [f64]) -> f64 {
    // Two units end to end make `WIDTH` whole pairs, which are sorted into lanes only once they are squared.
    let targets: [Pair; WIDTH] = from_fn(|at| Pair::from([input[2 * at % WIDTH], input[(2 * at + 1) % WIDTH]]));
    let two = |first: &[f64; WIDTH], second: &[f64; WIDTH]| {
        let weight = |at: usize| if at < WIDTH { first[at] } else { second[at - WIDTH] };
        let gaps: [Pair; WIDTH] = from_fn(|at| Pair::from([weight(2 * at), weight(2 * at + 1)]) - targets[at]);
        let square = |at: usize| (gaps[at / 2] * gaps[at / 2]).to_array()[at % 2];
        let term = |at: usize| Pair::from([square(at), square(WIDTH + at)]);
        (1..WIDTH).fold(term(0), |sum, at| sum + term(at))
    };
    let (fours, rest) = weights.as_chunks::<WIDTH>().0.as_chunks::<4>();
    let (places, last_places) = squares.as_chunks_mut::<4>();
    let mut least = [Pair::splat(f64::INFINITY); 2];
    for ([a, b, c, d], place) in fours.iter().zip(places) {
        let sums = [two(a, b), two(c, d)];
        least = [least[0].fast_min(sums[0]), least[1].fast_min(sums[1])];
        *place = bytemuck::cast(sums);
    }
    for (unit, place) in rest.iter().zip(last_places) {
        let sum = two(unit, unit);
        least[0] = least[0].fast_min(sum);
        *place = sum.to_array()[0];
    }
    let [a, b] = least[0].fast_min(least[1]).to_array();
    if b < a { b } else { a }
}

fn broad(units: &Matrix, input: &[f64], squares: &mut [f64]) -> f64 {
    let mut least = f64::INFINITY;
    for (group, places) in squares.chunks_mut(4).enumerate() {
        for (place, square) in places.iter_mut().zip(four_squares(units, group, input, None)) {
            *place = square;
            least = if square < least { square } else { least };
        }
    }
    least
}

fn eliminate(units: &Matrix, input: &[f64], squares: &mut [f64]) -> f64 {
    assert!(input.len() == units.width() && squares.len() == units.height());
    let (size, [mut least, mut second, mut limit]) = (largest_size(input), [f64::INFINITY; 3]);
    for is_scouting in [true, false] {
        let groups = squares.chunks_mut(4).enumerate();
        for (group, places) in groups.filter(|(group, _)| group.is_multiple_of(SCOUT_STRIDE) == is_scouting) {
            for (place, square) in places.iter_mut().zip(four_squares(units, group, input, Some(limit))) {
                *place = square;
                if square < second {
                    (least, second) = if square < least { (square, least) } else { (least, square) };
                    limit = tie_limit(second, size);
                }
            }
        }
    }
    least
}

/// With many inputs the lanes are the odd and the even ones, and a group of four units shares each load of the input.
/// The sums are left unfinished once all four are past the `limit`.
#[inline(always)]
fn four_squares(units: &Matrix, group: usize, input: &[f64], limit: Option<f64>) -> [f64; 4] {
    let (pairs, last) = input.as_chunks::<2>();
    let rows: [&[f64]; 4] = from_fn(|at| units.row((4 * group + at).min(units.height() - 1)));
    let (mut sums, mut stage) = ([Pair::ZERO; 4], 0..if limit.is_some() { FIRST_STAGE } else { pairs.len() });
    loop {
        let [a, b, c, d]: [_; 4] = from_fn(|at| &rows[at].as_chunks::<2>().0[stage.clone()]);
        for ((((pair, a), b), c), d) in pairs[stage.clone()].iter().zip(a).zip(b).zip(c).zip(d) {
            for (sum, weights) in sums.iter_mut().zip([a, b, c, d]) {
                let gap = Pair::from(*weights) - Pair::from(*pair);
                *sum += gap * gap;
            }
        }
        let totals: [f64; 4] = from_fn(|at| sums[at].to_array()[0] + sums[at].to_array()[1]);
        if stage.end == pairs.len() {
            let gap = |at: usize| last.first().map_or(0.0, |x| rows[at][input.len() - 1] - x);
            return from_fn(|at| totals[at] + gap(at) * gap(at));
        }
        if limit.is_some_and(|limit| totals.iter().fold(true, |are_out, total| are_out & (*total > limit))) {
            return totals;
        }
        stage = stage.end..pairs.len().min(2 * stage.end);
    }
}

/// The largest square that ties with `least`. A difference carries the rounding of the numbers it came from, so
/// the allowance grows with the `size` of the input as well as with the distance.
#[inline]
fn tie_limit(least: f64, size: f64) -> f64 {
    let reach = least.sqrt() * (1.0 + ROUNDING) + 32.0 * f64::EPSILON * size;
    if reach * reach > least { reach * reach } else { least }
}

#[inline]
fn first_within(squares: &[f64], limit: f64) -> Option<usize> {
    let holds_none = |eight: &&[f64; 8]| !fold_eight(eight).simd_le(Pair::splat(limit)).any();
    let skipped = 8 * squares.as_chunks::<8>().0.iter().take_while(holds_none).count();
    squares[skipped..].iter().position(|square| *square <= limit).map(|at| skipped + at)
}

/// Magnifies differences whose squares would underflow.
#[cold]
fn nearest_of_tiny(units: &Matrix, input: &[f64]) -> usize {
    const MAGNIFIER: f64 = 1e160;
    let square = |unit: &[f64]| unit.iter().zip(input).map(|(w, x)| (w - x) * MAGNIFIER).map(|gap| gap * gap).sum();
    let least = units.rows().map(square).fold(f64::INFINITY, f64::min);
    let limit = tie_limit(least, largest_size(input) * MAGNIFIER);
    units.rows().position(|unit| square(unit) <= limit).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Random, Stream};

    #[test]
    fn every_shape_agrees_with_the_plain_sum() {
        let mut random = Random::new(1, Stream::Data);
        for (height, width) in (1..=27).flat_map(|height| (1..=9).map(move |width| (height, width))) {
            let units = Matrix::from_fn(height, width, |_, _| random.normal());
            let input: Vec<f64> = (0..width).map(|_| random.normal()).collect();
            let plain: Vec<f64> =
                units.rows().map(|unit| unit.iter().zip(&input).map(|(w, x)| (w - x) * (w - x)).sum()).collect();
            let mut ranked: Vec<usize> = (0..height).collect();
            ranked.sort_by(|a, b| plain[*a].total_cmp(&plain[*b]));

            let mut squares = vec![0.0; height];
            assert_eq!(nearest(&units, &input, &mut squares), ranked[0]);
            assert_eq!(runner_up(&input, &squares, ranked[0]), ranked.get(1).copied());
            assert!(squares.iter().zip(&plain).all(|(a, b)| (a - b).abs() < 1e-12));
        }
    }

    #[test]
    fn elimination_finds_the_same_two_units_to_the_last_bit() {
        let mut random = Random::new(2, Stream::Data);
        for (height, width) in [(64, 16), (67, 17), (130, 37), (401, 64)] {
            // Units lie along a curve, and some in the same place, so there are both far ones and ties.
            let along = |place: f64, at: usize| libm::sin(place * (1 + at % 5) as f64 / 60.0 + at as f64);
            let units = Matrix::from_fn(height, width, |unit, at| along((unit % 50) as f64, at));
            let (mut whole, mut partial, mut unfinished) = (vec![0.0; height], vec![0.0; height], 0);
            for noise in [0.0, 0.01, 3.0].into_iter().cycle().take(90) {
                let place = random.below(100) as f64 / 2.0;
                let input: Vec<f64> = (0..width).map(|at| along(place, at) + noise * random.normal()).collect();
                let winner = nearest(&units, &input, &mut whole);
                assert_eq!(nearest_by_elimination(&units, &input, &mut partial), winner);
                assert_eq!(runner_up(&input, &partial, winner), runner_up(&input, &whole, winner));
                assert_eq!(partial[winner], whole[winner]);
                unfinished += partial.iter().zip(&whole).filter(|(partial, whole)| partial < whole).count();
            }
            assert!(unfinished > 10 * height);
        }
    }

    #[test]
    fn ties_go_to_the_lowest_index_at_any_scale_and_offset() {
        for (scale, offset) in [(1.0, 0.0), (1e-9, 0.0), (1e-200, 0.0), (1e11, 0.0), (1.0, 1e6), (1.0, -1e9)] {
            let winner = |weights: [f64; 3]| {
                let units = Matrix::new(3, 1, weights.map(|weight| weight * scale + offset).to_vec());
                nearest(&units, &[0.2 * scale + offset], &mut [0.0; 3])
            };
            assert_eq!([winner([0.9, 0.1, 0.3]), winner([0.9, 0.3, 0.1]), winner([0.9, 0.1, 0.299])], [1, 1, 2]);
        }
    }

    #[test]
    fn a_unit_moves_by_its_share_of_the_gap() {
        let mut unit = [1.0, 2.0, 3.0];
        move_towards(&mut unit, &[3.0, 2.0, -1.0], 0.25);
        assert_eq!(unit, [1.5, 2.0, 2.0]);
    }
}
