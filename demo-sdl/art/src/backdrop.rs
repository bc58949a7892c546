//! A forest glade at dusk. The fighters' feet are from y = -60 to 10.

pub const SIZE: (u32, u32) = (800, 480);

/// A fixed scatter from 0 to 1.
fn scatter(index: u32, salt: u32) -> f32 {
    ((index * 7919 + salt * 104_729).wrapping_mul(2_654_435_761) >> 16 & 0xFFF) as f32 / 4096.0
}

fn pines(count: u32, base: f32, height: f32, colour: &str) -> String {
    let pine = |index| {
        let (x, scale) = (
            -410.0 + 820.0 * (index as f32 + scatter(index, count)) / count as f32,
            height * (0.7 + 0.6 * scatter(index, 1)) / 100.0,
        );
        format!(
            "<path transform='translate({x} {base}) scale({scale})' d='M0-100l16 34h-7l17 32h-9l17 30h-30v14h-8v-14h-30l17-30h-9l17-32h-7z' fill='{colour}'/>"
        )
    };
    (0..count).map(pine).collect()
}

pub fn draw() -> String {
    let tuft = |index: u32| {
        let (x, y) = (800.0 * scatter(index * index, 2) - 400.0, 330.0 * scatter(index * index, 3 + index) - 92.0);
        let flower = if index.is_multiple_of(4) { "<circle cy='-11' r='2.4' fill='#ffe9a8'/>" } else { "" };
        format!(
            "<g transform='translate({x} {y}) scale({})'><path d='M-6 0l-2-8l5 5l3-9l3 9l5-5l-2 8z' fill='#3d7440'/>{flower}</g>",
            0.7 + (y + 92.0) / 300.0
        )
    };
    format!(
        "<linearGradient id='sky' x2='0' y2='1'><stop stop-color='#3b4a8c'/><stop offset='.6' stop-color='#e79a78'/><stop offset='1' stop-color='#ffd9a0'/></linearGradient>\
         <linearGradient id='grass' x2='0' y2='1'><stop stop-color='#8db35c'/><stop offset='.45' stop-color='#5c9449'/><stop offset='1' stop-color='#27503a'/></linearGradient>\
         <rect x='-400' y='-240' width='800' height='150' fill='url(#sky)'/>\
         <circle cx='150' cy='-168' r='44' fill='#fff2c8' opacity='.25'/><circle cx='150' cy='-168' r='26' fill='#fff2c8'/>\
         <path d='M-400-130l90-66l70 44l80-62l110 80l90-40l90 46l110-64l160 70v40h-800z' fill='#6d6298' opacity='.85'/>{}{}\
         <path d='M-400-100q200-14 400-4t400-4v348h-800z' fill='url(#grass)'/>\
         <path d='M-400-30q200-34 420-22t380-34v78q-200 40-400 36t-400 14z' fill='#c9ad74' opacity='.5'/>{}",
        pines(46, -108.0, 44.0, "#47637a"),
        pines(21, -104.0, 70.0, "#2c5250"),
        (0..120).map(tuft).collect::<String>()
    )
}
