//! A plot on its own: an SVG file fit for print, and its data.

use std::path::Path;
use std::{fs, io};

use maud::{PreEscaped, html};
use plotters::style::RGBColor;

use super::chart::{Drawing, WIDTH, colour};
use crate::file::write_whole;

/// The height of a line of the legend, and about the width of a letter.
const LINE: u32 = 18;
const LETTER: f64 = 7.5;

/// One of the plots of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plot {
    /// The stem of its files' names, which comes from its title.
    pub name: String,
    /// The text of an SVG file, with the title and the legend drawn in.
    pub svg: String,
    /// Its points as CSV: the series, the place along it, and the `mean`, `low` and `high`.
    pub csv: String,
}

/// Writes each of `plots` to `folder`, as NAME.svg and NAME.csv.
pub fn save_plots(plots: &[Plot], folder: impl AsRef<Path>) -> io::Result<()> {
    fs::create_dir_all(&folder)?;
    let files =
        plots.iter().flat_map(|plot| [("svg", &plot.svg), ("csv", &plot.csv)].map(|file| (&plot.name, file)));
    files.into_iter().try_for_each(|(name, (kind, text))| {
        write_whole(folder.as_ref().join(format!("{name}.{kind}")), text)
    })
}

pub(super) fn hex(series: usize) -> String {
    let RGBColor(r, g, b) = colour(series);
    format!("#{r:02x}{g:02x}{b:02x}")
}

impl Plot {
    /// `legend` has the number and the name of each series.
    pub(super) fn new(title: &str, legend: &[(usize, &str)], drawing: &Drawing, csv: String) -> Self {
        let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let (mut keys, mut x, mut y) = (Vec::new(), f64::from(WIDTH), LINE + 2);
        for &(series, name) in legend {
            let name = String::from_iter(name.chars().take(64));
            let width = 30.0 + LETTER * name.chars().count() as f64;
            if x + width > f64::from(WIDTH) {
                (x, y) = (10.0, y + LINE);
            }
            keys.push((x, y, hex(series), name));
            x += width;
        }
        let (top, height) = (y + 6, y + 6 + drawing.height);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) }
                font-family="sans-serif" font-size="13" {
                title { (title) }
                rect width=(WIDTH) height=(height) fill="white" {}
                text x="10" y=(LINE) font-size="15" font-weight="bold" { (title) }
                @for (x, y, colour, name) in keys {
                    rect x=(x) y=(y - 10) width="11" height="11" fill=(colour) {}
                    text x=(x + 15.0) y=(y) { (name) }
                }
                // The chart's own library has escaped its labels.
                g transform={ "translate(0 " (top) ")" } { (PreEscaped(&drawing.svg)) }
            }
            "\n"
        };
        Self { name: words.collect::<Vec<_>>().join("-").to_lowercase(), svg: svg.into_string(), csv }
    }
}
