//! The exact Voronoi cells of points in a frame: the places where each of them is the nearest.

use chalknet_core::scene::{Frame, Ink, Point, Scene, Stroke, between, cut};

pub struct Voronoi {
    /// One convex polygon for each site. It is empty if the site is nearest nowhere in the frame.
    pub cells: Vec<Vec<Point>>,
    /// Each line along which two cells meet, once, with their sites.
    pub borders: Vec<([Point; 2], [usize; 2])>,
}

impl Voronoi {
    /// Distances are measured after dividing each coordinate by its one of `units`: `[1.0; 2]`, or the spreads of
    /// scaled inputs. Of sites that coincide, the first has the cell, as it wins the tie. The work grows as the
    /// square of the number of sites.
    pub fn new(sites: &[Point], units: [f64; 2], frame: &Frame) -> Self {
        let on_the_line = 1e-9 * (frame.x.span() / units[0]).max(frame.y.span() / units[1]);
        let (mut cells, mut borders) = (Vec::new(), Vec::new());
        let stretch = units.map(f64::recip);
        for (site, &at) in sites.iter().enumerate() {
            let square = |[x, y]: Point| ((x - at[0]) * stretch[0]).powi(2) + ((y - at[1]) * stretch[1]).powi(2);
            // A rival more than twice as far as the cell's farthest corner cannot touch it.
            let reach_of = |cell: &[Point]| 4.001 * cell.iter().map(|corner| square(*corner)).fold(0.0, f64::max);
            let mut cell = if sites[..site].contains(&at) { Vec::new() } else { frame.corners().to_vec() };
            let (mut reach, mut bisectors) = (reach_of(&cell), Vec::new());
            // Stepping on from the site meets near ones early, even if the sites are in order.
            for rival in (site + 1..sites.len()).chain((0..site).rev()) {
                if square(sites[rival]) > reach || sites[rival] == at {
                    continue;
                }
                let bisector = Bisector::new(at, sites[rival], units);
                if cell.iter().any(|corner| bisector.side(*corner) < 0.0) {
                    cell = cut(&cell, |point| bisector.side(point));
                    reach = reach_of(&cell);
                }
                bisectors.push((rival, bisector));
            }
            bisectors.retain(|(rival, _)| square(sites[*rival]) <= reach);
            bisectors.sort_by_key(|(rival, _)| *rival);
            for (&from, &to) in cell.iter().zip(cell.iter().cycle().skip(1)).filter(|(from, to)| from != to) {
                let gap = |bisector: &Bisector| bisector.side(from).abs().max(bisector.side(to).abs());
                let gaps = bisectors.iter().map(|(rival, bisector)| (*rival, gap(bisector)));
                let across = gaps.min_by(|one, other| one.1.total_cmp(&other.1));
                if let Some((rival, _)) = across.filter(|(rival, gap)| *rival > site && *gap <= on_the_line) {
                    borders.push(([from, to], [site, rival]));
                }
            }
            cells.push(cell);
        }
        Self { cells, borders }
    }

    /// Tints each cell in its site's ink, and its opacity.
    pub fn fill(&self, scene: &mut Scene, tint: impl Fn(usize) -> (Ink, f64)) {
        for (site, cell) in self.cells.iter().enumerate().filter(|(_, cell)| cell.len() > 2) {
            let (ink, opacity) = tint(site);
            scene.region(cell.iter().copied(), ink, opacity);
        }
    }

    /// Tints each cell by its site's class. Borders between classes are drawn firmly, and those within one faintly.
    pub fn draw(&self, scene: &mut Scene, class_of: impl Fn(usize) -> usize) {
        self.fill(scene, |site| (Ink::class(class_of(site)), 0.13));
        for (divides, stroke) in [(false, Stroke::new(Ink::Muted, 1.0).faded(0.5)), (true, Stroke::new(Ink::Text, 1.5))]
        {
            let borders =
                self.borders.iter().filter(|(_, [one, other])| (class_of(*one) != class_of(*other)) == divides);
            scene.segments(borders.map(|(ends, _)| *ends), stroke);
        }
    }
}

/// The line half-way between a site and a rival.
struct Bisector {
    middle: Point,
    normal: Point,
}

impl Bisector {
    fn new(site: Point, rival: Point, units: [f64; 2]) -> Self {
        let apart = [0, 1].map(|axis| (site[axis] - rival[axis]) / units[axis]);
        let length = libm::hypot(apart[0], apart[1]).max(f64::MIN_POSITIVE);
        Self { middle: between(site, rival, 0.5), normal: [0, 1].map(|axis| apart[axis] / length / units[axis]) }
    }

    /// The distance from the line, positive on the site's side.
    fn side(&self, [x, y]: Point) -> f64 {
        (x - self.middle[0]) * self.normal[0] + (y - self.middle[1]) * self.normal[1]
    }
}

#[cfg(test)]
mod tests {
    use chalknet_core::{
        random::{Random, Stream},
        scene::Range,
    };

    use super::*;

    fn area(cell: &[Point]) -> f64 {
        cell.iter().zip(cell.iter().cycle().skip(1)).map(|(a, b)| (a[0] * b[1] - a[1] * b[0]) / 2.0).sum()
    }

    #[test]
    fn cells_tile_the_frame_and_hold_the_places_nearest_to_their_sites() {
        let frame = Frame::bare(Range::new(0.0, 1.0), Range::new(0.0, 1000.0));
        let mut random = Random::new(1, Stream::Data);
        let sites: Vec<Point> = (0..40).map(|_| [random.between(-0.2, 1.2), random.between(0.0, 1000.0)]).collect();
        for units in [[1.0, 1.0], [0.3, 250.0]] {
            let Voronoi { cells, borders } = Voronoi::new(&sites, units, &frame);
            assert!((cells.iter().map(|cell| area(cell)).sum::<f64>() - 1000.0).abs() < 1e-7);
            let distance = |a: Point, b: Point| libm::hypot((a[0] - b[0]) / units[0], (a[1] - b[1]) / units[1]);
            let is_nearest =
                |site: usize, at| sites.iter().all(|b| distance(sites[site], at) <= distance(*b, at) + 1e-7);
            assert!((0..40).all(|site| cells[site].iter().all(|corner| is_nearest(site, *corner))));
            assert!(borders.len() >= 39);
            assert!(
                borders.iter().all(|(ends, pair)| ends.iter().all(|end| pair.iter().all(|s| is_nearest(*s, *end))))
            );
        }
    }

    #[test]
    fn a_grid_of_sites_has_a_border_between_each_pair_of_neighbours() {
        let frame = Frame::bare(Range::new(-0.5, 7.5), Range::new(-0.5, 7.5));
        let sites: Vec<Point> = (0..64).map(|site| [f64::from(site % 8), f64::from(site / 8)]).collect();
        let found = Voronoi::new(&sites, [1.0; 2], &frame);
        assert!(found.cells.iter().all(|cell| (area(cell) - 1.0).abs() < 1e-9));
        let long = found.borders.iter().filter(|([from, to], _)| libm::hypot(to[0] - from[0], to[1] - from[1]) > 0.5);
        assert_eq!(long.filter(|(_, [one, other])| [1, 8].contains(&(other - one))).count(), 2 * 7 * 8);
    }

    #[test]
    fn the_first_of_coinciding_sites_has_the_cell() {
        let frame = Frame::bare(Range::new(0.0, 4.0), Range::new(0.0, 2.0));
        let found = Voronoi::new(&[[1.0, 1.0], [3.0, 1.0], [1.0, 1.0], [3.0, 1.0]], [1.0; 2], &frame);
        assert_eq!(found.cells.iter().map(|cell| area(cell)).collect::<Vec<_>>(), [4.0, 4.0, 0.0, 0.0]);
        assert_eq!(found.borders, [([[2.0, 0.0], [2.0, 2.0]], [0, 1])]);
    }

    #[test]
    fn four_sites_on_a_square_have_four_borders() {
        let frame = Frame::bare(Range::new(-2.0, 2.0), Range::new(-2.0, 2.0));
        let found = Voronoi::new(&[[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]], [1.0; 2], &frame);
        let length = |[from, to]: [Point; 2]| libm::hypot(to[0] - from[0], to[1] - from[1]);
        assert!((found.borders.iter().map(|(ends, _)| length(*ends)).sum::<f64>() - 8.0).abs() < 1e-9);
    }
}
