//! The SIMD build and the canvas back end, in a real browser.
#![cfg(target_arch = "wasm32")]

#[path = "../golden/fingerprint.rs"]
mod fingerprint;

use chalknet_core::scene::{Field, Frame, Ink, Mark, Marker, Range, Scene, Shading, Shape, Stroke};
use chalknet_plot::Theme;
use chalknet_wasm::canvas::{Layers, paint};
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ShadowRootInit, ShadowRootMode};

wasm_bindgen_test_configure!(run_in_browser);

const _: () = assert!(cfg!(target_feature = "simd128") && !cfg!(target_feature = "relaxed-simd"));

/// Paints a picture of 100 by 100 CSS pixels on a canvas inside a shadow root.
fn painted(scene: &Scene, density: u32, layers: &mut Layers) -> HtmlCanvasElement {
    let document = web_sys::window().unwrap().document().unwrap();
    let canvas: HtmlCanvasElement = document.create_element("canvas").unwrap().unchecked_into();
    let host = document.create_element("div").unwrap();
    host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Closed)).unwrap().append_child(&canvas).unwrap();
    document.body().unwrap().append_child(&host).unwrap();
    canvas.set_width(100 * density);
    canvas.set_height(100 * density);
    paint(canvas.clone(), layers, scene, [100.0; 2], Theme::Light).unwrap();
    canvas
}

fn pixel(canvas: &HtmlCanvasElement, x: i32, y: i32) -> Vec<u8> {
    let context: CanvasRenderingContext2d = canvas.get_context("2d").unwrap().unwrap().unchecked_into();
    context.get_image_data(x.into(), y.into(), 1.0, 1.0).unwrap().data().0
}

fn solid(ink: Ink) -> Vec<u8> {
    [&Theme::Light.rgb(ink)[..], &[255]].concat()
}

fn unit_square() -> Scene {
    Scene::new(Frame::bare(Range::new(-1.0, 1.0), Range::new(-1.0, 1.0)))
}

#[wasm_bindgen_test]
fn saved_links_give_the_same_bits_as_the_native_build() {
    assert!(fingerprint::saved_links().count() > 20);
    for (saved, wanted) in fingerprint::saved_links() {
        assert_eq!(fingerprint::fingerprint(saved), wanted, "{saved}");
    }
}

#[wasm_bindgen_test]
fn a_steep_line_is_clipped_and_not_clamped() {
    let mut scene = unit_square();
    scene.path([[-1.0, -5.0], [1.0, 5.0]], Stroke::new(Ink::Blue, 4.0));
    let canvas = painted(&scene, 1, &mut Layers::default());
    assert_eq!(pixel(&canvas, 58, 10), solid(Ink::Blue));
    assert_eq!(pixel(&canvas, 90, 10)[3], 0);
}

#[wasm_bindgen_test]
fn a_line_lands_between_css_pixels_on_a_dense_screen() {
    let mut scene = Scene::new(Frame::pixels([100.0; 2]));
    scene.path([[20.75, 0.0], [20.75, 100.0]], Stroke::new(Ink::Text, 0.5));
    let canvas = painted(&scene, 4, &mut Layers::default());
    assert_eq!([81, 82, 83, 84].map(|x| pixel(&canvas, x, 200)[3]), [0, 255, 255, 0]);
}

#[wasm_bindgen_test]
fn a_field_is_drawn_from_the_top_left_with_crisp_cells() {
    let mut scene = unit_square();
    let Frame { x, y, .. } = scene.frame;
    scene.marks.push(Mark::Field(Field::cells(x, y, 2, vec![1.0, -1.0, f32::NAN, 0.0], Shading::BY_SIGN)));
    let canvas = painted(&scene, 1, &mut Layers::default());
    assert_eq!([pixel(&canvas, 49, 49), pixel(&canvas, 50, 49)], [solid(Ink::POSITIVE), solid(Ink::NEGATIVE)]);
    assert_eq!(pixel(&canvas, 25, 75)[3], 0);
}

#[wasm_bindgen_test]
fn a_cached_crowd_is_drawn_again_and_follows_its_points() {
    let mut layers = Layers::default();
    for (height, lit, dark) in [(0.5, 25, 75), (0.5, 25, 75), (-0.5, 75, 25)] {
        let mut scene = unit_square();
        let marker = Marker { outline: None, ..Marker::solid(Shape::Square, Ink::Green, 4.0) };
        scene.markers((0..500).map(|at| [f64::from(at) / 500.0, height]), marker);
        let canvas = painted(&scene, 1, &mut layers);
        assert_eq!((pixel(&canvas, 70, lit), pixel(&canvas, 70, dark)[3]), (solid(Ink::Green), 0));
    }
}

#[wasm_bindgen_test]
fn a_label_at_the_edge_turns_inwards_instead_of_being_cut_off() {
    let mut scene = unit_square();
    scene.label([0.98, 0.0], "MMM".to_owned(), Ink::Text, [1.0, 0.0]);
    let canvas = painted(&scene, 1, &mut Layers::default());
    let has_ink = |x| (0..100).any(|y| pixel(&canvas, x, y)[3] > 200 && pixel(&canvas, x, y)[0] < 100);
    assert!((50..95).any(has_ink) && !has_ink(99));
}
