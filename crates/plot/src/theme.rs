//! The colour of each ink. The class colours start from Okabe and Ito's colour-blind-safe palette, and are
//! darkened or lightened until text in them can be read on the paper.

use chalknet_core::scene::Ink;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    pub fn rgb(self, ink: Ink) -> [u8; 3] {
        let (light, dark): (u32, u32) = match ink {
            Ink::Colour(rgb) => return rgb,
            Ink::Text => (0x1b2330, 0xe9edf2),
            Ink::Muted => (0x5d6675, 0x9ba6b5),
            Ink::Grid => (0xdfe3e8, 0x303946),
            Ink::Paper => (0xffffff, 0x181e27),
            Ink::Highlight => (0xffd84d, 0x8f7412),
            Ink::Blue => (0x0072b2, 0x5ab4f0),
            Ink::Orange => (0xc45200, 0xff9552),
            Ink::Green => (0x00805c, 0x3fcf9f),
            Ink::Purple => (0xa8438a, 0xe895cd),
            Ink::Gold => (0x916c00, 0xe8c547),
            Ink::Sky => (0x0f7f94, 0x7fe0ee),
            Ink::Brown => (0x7a4a2b, 0xc9a184),
            Ink::Indigo => (0x4b43b8, 0xa7a2ff),
        };
        let [_, red, green, blue] = if self == Self::Light { light } else { dark }.to_be_bytes();
        [red, green, blue]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn luminance(rgb: [u8; 3]) -> f64 {
        let [red, green, blue] = rgb.map(|part| match f64::from(part) / 255.0 {
            dim if dim <= 0.04045 => dim / 12.92,
            bright => libm::pow((bright + 0.055) / 1.055, 2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    }

    #[test]
    fn text_in_any_ink_has_the_contrast_of_wcag_aa() {
        for theme in [Theme::Light, Theme::Dark] {
            for ink in Ink::CLASSES.into_iter().chain([Ink::Text, Ink::Muted]) {
                let ratio = luminance(theme.rgb(ink)) / luminance(theme.rgb(Ink::Paper));
                assert!(ratio.max(1.0 / ratio) >= 4.5, "{ink:?} on {theme:?}");
            }
        }
    }
}
