//! Clipping in the frame's own coordinates. Plotters clamps instead, which changes the slope of a line.

use chalknet_core::scene::{Frame, Point, between, cut};

/// The part of a segment inside the frame, by Liang and Barsky's method.
pub fn segment(frame: &Frame, [from, to]: [Point; 2]) -> Option<[Point; 2]> {
    if frame.contains(from) && frame.contains(to) {
        return Some([from, to]);
    }
    let (mut enter, mut leave) = (0.0f64, 1.0f64);
    for (axis, range) in [frame.x, frame.y].into_iter().enumerate() {
        let run = to[axis] - from[axis];
        if !run.is_finite() || (run == 0.0 && !range.contains(from[axis])) {
            return None;
        }
        if run != 0.0 {
            let [low, high] = [range.low(), range.high()].map(|edge| (edge - from[axis]) / run);
            (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
        }
    }
    let at = |share| if share == 1.0 { to } else { between(from, to, share) };
    (enter <= leave).then(|| [at(enter), at(leave)])
}

/// The pieces of a line that lie inside the frame. A point that is not finite breaks the line.
pub fn path(frame: &Frame, points: &[Point]) -> Vec<Vec<Point>> {
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    for [from, to] in points.windows(2).filter_map(|leg| segment(frame, [leg[0], leg[1]])) {
        match pieces.last_mut().filter(|piece| piece.last() == Some(&from)) {
            Some(piece) => piece.push(to),
            None => pieces.push(vec![from, to]),
        }
    }
    pieces
}

pub fn polygon(frame: &Frame, corners: &[Point]) -> Vec<Point> {
    [frame.x, frame.y].into_iter().enumerate().fold(corners.to_vec(), |corners, (axis, range)| {
        cut(&cut(&corners, |point| point[axis] - range.low()), |point| range.high() - point[axis])
    })
}

#[cfg(test)]
mod tests {
    use chalknet_core::scene::Range;

    use super::*;

    fn unit_square() -> Frame {
        Frame::bare(Range::new(-1.0, 1.0), Range::new(-1.0, 1.0))
    }

    #[test]
    fn a_steep_line_keeps_its_slope() {
        let [from, to] = segment(&unit_square(), [[-1.0, -5.0], [1.0, 5.0]]).unwrap();
        assert!([from[0] + 0.2, from[1] + 1.0, to[0] - 0.2, to[1] - 1.0].iter().all(|error| error.abs() < 1e-12));
    }

    #[test]
    fn a_line_breaks_where_it_leaves_or_is_undefined() {
        let points = [[0.0, 0.0], [0.0, 2.0], [0.5, 2.0], [0.5, 0.0], [0.6, f64::NAN], [0.7, 0.0]];
        assert_eq!(path(&unit_square(), &points), [[[0.0, 0.0], [0.0, 1.0]], [[0.5, 1.0], [0.5, 0.0]]]);
    }

    #[test]
    fn a_polygon_is_cut_at_the_edges() {
        let corners = polygon(&unit_square(), &[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]);
        assert_eq!(corners.len(), 4);
        assert!([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].iter().all(|corner| corners.contains(corner)));
    }
}
