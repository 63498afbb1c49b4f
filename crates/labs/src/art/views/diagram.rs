//! A small network: the comparison layer below, the recognition layer above, and the links that are at work.

use chalknet_core::{
    board::Moment,
    matrix::largest_size,
    number::show,
    scene::{Frame, Ink, Marker, Point, Scene, Shape, Stroke, between, network::rim_to_rim},
    trace::Symbol,
};

use super::resonance::net_caption;
use crate::art::{model::Art, search::Stage};

pub fn fits(model: &Art) -> bool {
    model.patterns().width() <= 10 && model.layers.categories() <= 8
}

pub fn scene(model: &Art, moment: &Moment) -> Scene {
    let (mut scene, [width, height]) = (Scene::new(Frame::pixels(moment.size)), moment.size);
    let (layers, search) = (&model.layers, &model.search);
    let row = |count: usize, y: f64| Vec::from_iter((0..count).map(|at| [width * (at as f64 + 0.5) / count as f64, y]));
    let (lower, upper): (Vec<Point>, _) =
        (row(model.patterns().width(), 48.0), row(layers.categories(), height - 50.0));
    let radius = (width / lower.len().max(upper.len()) as f64 / 2.0 - 3.0).clamp(4.0, 19.0);
    let is_descending = matches!(search.stage, Stage::Compare | Stage::Test) && moment.phase.is_some();
    let largest = largest_size(layers.bottom_up.values()).max(f64::MIN_POSITIVE);

    for (category, &top) in upper.iter().enumerate() {
        let (ink, is_chosen) = (Ink::class(category), search.candidate == Some(category));
        let opacity = if is_chosen {
            0.95
        } else if search.candidate.is_some() {
            0.16
        } else {
            0.5
        };
        for (input, &bottom) in lower.iter().enumerate() {
            let [from, to] = rim_to_rim(bottom, top, radius);
            let (up, down) = (layers.bottom_up.row(category)[input], layers.top_down.row(category)[input]);
            if up > 0.0 {
                let stroke =
                    Stroke::new(ink, 0.7 + 2.3 * up / largest).faded(if is_descending { 0.16 } else { opacity });
                scene.arrow(from, to, stroke);
            }
            if down > 0.0 && is_chosen && search.stage > Stage::Recognise && search.stage != Stage::Reset {
                let [from, to] = [to, from].map(|[x, y]| [x + 7.0, y]);
                scene.arrow(from, to, Stroke::new(ink, 1.8).dashed());
            }
            let weight = if is_descending { down } else { up };
            if is_chosen && weight > 0.0 {
                scene.label_link([from, between(from, to, 0.7)], moment.conventions.show(weight), ink);
            }
        }
    }
    scene.markers(search.candidate.map(|category| upper[category]), Marker::halo(radius + 7.0));
    for (category, &[x, y]) in upper.iter().enumerate() {
        let ink = Ink::class(category);
        let (marker, digits) = match layers.is_used[category] && !search.is_reset(category) {
            true => (Marker::solid(Shape::Circle, ink, radius), Ink::Paper),
            false => (Marker::hollow(Shape::Circle, ink, radius), ink),
        };
        scene.markers([[x, y]], marker);
        let face = if search.is_reset(category) { "✕".to_owned() } else { (category + 1).to_string() };
        scene.centred([x, y], face, digits, 17.0);
        if search.stage >= Stage::Recognise {
            let net = net_caption(model, search, category, width / upper.len() as f64, moment);
            scene.centred([x, y + radius + 17.0], net, ink, 15.0);
        }
    }
    let input = model.sample.map(|sample| model.patterns().row(sample));
    for (at, &[x, y]) in lower.iter().enumerate() {
        let arriving = input.map_or(0.0, |input| input[at]);
        // The comparison layer holds the input until a template comes down, and then what the two share.
        let state = if matches!(search.stage, Stage::Compare | Stage::Test) { search.common[at] } else { arriving };
        let (marker, digits) = match state == 1.0 {
            true => (Marker::solid(Shape::Circle, Ink::Text, radius), Ink::Paper),
            false => (Marker::hollow(Shape::Circle, Ink::Text, radius), Ink::Text),
        };
        scene.markers([[x, y]], marker);
        scene.centred([x, y], show(state, 0), digits, 17.0);
        let value = input.map_or(String::new(), |_| format!("={arriving}"));
        scene.centred([x, y - radius - 14.0], Symbol::new("x").at(at).label() + &value, Ink::Text, 15.0);
    }
    scene
}
