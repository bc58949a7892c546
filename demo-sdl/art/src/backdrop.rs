//! The places that battles are fought in.

pub const CLASSIC_SIZE: (u32, u32) = (800, 480);
pub const SIZE: (u32, u32) = (1280, 720);

/// A stage's `art`, and its drawing. The fighters' feet are from y = 60 to 160.
type Stage = (&'static str, fn() -> String);

pub const STAGES: [Stage; 3] = [("forest", forest), ("barrow", barrow), ("throne", throne)];

/// A fixed scatter from 0 to 1.
fn scatter(index: u32, salt: u32) -> f32 {
    (index.wrapping_mul(7919).wrapping_add(salt * 104_729).wrapping_mul(2_654_435_761) >> 16 & 0xFFF) as f32 / 4096.0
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

/// A glade at dusk, for the classic fight. The fighters' feet are from y = -60 to 10.
pub fn glade() -> String {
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

fn gradient(id: &str, top: &str, bottom: &str) -> String {
    format!(
        "<linearGradient id='{id}' x2='0' y2='1'><stop stop-color='{top}'/><stop offset='1' stop-color='{bottom}'/></linearGradient>"
    )
}

fn light(id: &str, colour: &str) -> String {
    format!(
        "<radialGradient id='{id}'><stop stop-color='{colour}' stop-opacity='.75'/><stop offset='1' stop-color='{colour}' stop-opacity='0'/></radialGradient>"
    )
}

/// `count` copies spread across the width, each given its x and a number from 0 to 1.
fn across(count: u32, salt: u32, draw: impl Fn(f32, f32) -> String) -> String {
    let x = |index: u32| 1340.0 * (index as f32 + scatter(index * index + 3, salt)) / count as f32 - 670.0;
    (0..count).map(|index| draw(x(index), scatter(index * index * index + 7, salt + index))).collect()
}

fn forest() -> String {
    let cloud = |x: f32, r: f32| {
        format!(
            "<path transform='translate({x} {}) scale({})' d='M-70 0q0-18 24-16q8-22 36-14q26-10 36 12q40-4 44 18z' fill='#ffd9c4' opacity='.35'/>",
            -230.0 - 90.0 * r,
            0.8 + r
        )
    };
    format!(
        "<rect x='-640' y='-360' width='1280' height='90' fill='#3b4a8c'/><g transform='scale(1.6) translate(0 65)'>{}</g>{}",
        glade(),
        across(6, 4, cloud)
    )
}

fn barrow() -> String {
    let stars = across(90, 1, |x, r| {
        format!(
            "<circle cx='{x}' cy='{}' r='{}' fill='#dfe8ff' opacity='.8'/>",
            -355.0 + 230.0 * r,
            0.7 + (r * 37.0).fract()
        )
    });
    let trees = across(8, 2, |x, r| {
        format!(
            "<path transform='translate({x} -40) scale({})' d='M0 0v-70l-26-30l-6-24M0-56l30-32l20-6M0-70l6-52M-26-100l-22-4M30-88l2-26' fill='none' stroke='#151a2e' stroke-width='7' stroke-linecap='round'/>",
            0.8 + r * 0.8
        )
    });
    let graves = across(17, 3, |x, r| {
        let shape =
            if r < 0.4 { "M-5 0v-30h-12v-10h12v-14h10v14h12v10h-12v30z" } else { "M-16 0v-30a16 16 0 0 1 32 0v30z" };
        format!(
            "<path transform='translate({x} {}) rotate({})' d='{shape}' fill='#59647f' stroke='#20263c' stroke-width='3'/>",
            -28.0 + 46.0 * r,
            (r * 53.0).fract() * 20.0 - 10.0
        )
    });
    let stones = across(70, 5, |x, r| {
        format!(
            "<ellipse cx='{x}' cy='{}' rx='{}' ry='{}' fill='#1d2a36' opacity='.5'/>",
            40.0 + 310.0 * r,
            6.0 + 16.0 * r,
            2.0 + 4.0 * r
        )
    });
    let mist = across(7, 6, |x, r| {
        format!("<ellipse cx='{x}' cy='{}' rx='230' ry='36' fill='url(#mist)' opacity='.45'/>", -20.0 + 60.0 * r)
    });
    [
        gradient("sky", "#10142e", "#3f5a80"),
        gradient("ground", "#46626c", "#18222e"),
        light("moon", "#cfe0ff"),
        light("mist", "#a8d8d8"),
    ]
    .concat()
        + &format!(
            "<rect x='-640' y='-360' width='1280' height='340' fill='url(#sky)'/>{stars}\
             <circle cx='-330' cy='-230' r='130' fill='url(#moon)'/><circle cx='-330' cy='-230' r='48' fill='#eef3ff'/>\
             <path d='M-640-60q200-70 420-20t320-30q200-130 400 0q80 30 140 30v60h-1280z' fill='#232d4a'/>\
             <path d='M250-44v-74h-12v-18h124v18h-12v74z' fill='#4b5674'/><path d='M274-44v-70h52v70z' fill='#0d2424'/>\
             <circle cx='300' cy='-70' r='50' fill='url(#mist)'/>{trees}\
             <path d='M-640-44q320-14 640-2t640-2v410h-1280z' fill='url(#ground)'/>{graves}{stones}{mist}"
        )
}

fn throne() -> String {
    let bricks: String = (0..12 * 15)
        .map(|index: u32| {
            let (x, y) = ((index % 15 * 92 + index / 15 % 2 * 46) as f32 - 700.0, (index / 15 * 30) as f32 - 360.0);
            format!(
                "<rect x='{x}' y='{y}' width='88' height='26' rx='3' fill='#6a4a4a' opacity='{}'/>",
                0.15 + 0.3 * scatter(index * index, 8)
            )
        })
        .collect();
    let pillar = |x: f32| {
        format!(
            "<g transform='translate({x} 0)' stroke='#1e1218' stroke-width='3'><rect x='-30' y='-370' width='60' height='360' fill='#6f5a5c'/>\
             <rect x='8' y='-370' width='22' height='360' fill='#54424a' stroke='none'/><rect x='-42' y='-24' width='84' height='30' fill='#7d6868'/>\
             <circle cy='-180' r='130' fill='url(#torch)' stroke='none' opacity='.6'/><path d='M-14-160h28l-9 30h-10z' fill='#2c2024'/>\
             <path d='M-12-162q-10-20 8-46q0 14 8 18q4-6 3-12q16 22 5 40z' fill='#ffb53a' stroke='#e2601e'/></g>"
        )
    };
    let flag = |x: f32| {
        format!(
            "<g transform='translate({x} -360)' stroke='#1e1218' stroke-width='3'><path d='M-42 0h84v190l-42-26l-42 26z' fill='#8e2430'/><path d='M-24 112v-36l13 14l11-24l11 24l13-14v36z' fill='#e0b040'/></g>"
        )
    };
    let tiles: String = (-12..=12)
        .map(|line| format!("M{} 0L{} 360", line * 70, line * 150))
        .chain([22, 52, 92, 146, 214, 300].map(|y| format!("M-640 {y}h1280")))
        .collect();
    [gradient("floor", "#7a6058", "#2a1c22"), light("torch", "#ffa040")].concat()
        + &format!(
            "<rect x='-640' y='-360' width='1280' height='362' fill='#2c1c26'/>{bricks}<rect x='-640' width='1280' height='360' fill='url(#floor)'/>\
             <path d='{tiles}' stroke='#1e1218' stroke-width='2' opacity='.4'/>\
             <path d='M-640 78h1280v72h-1280z' fill='#8e2430' opacity='.85'/><path d='M-640 84h1280M-640 144h1280' stroke='#e0b040' stroke-width='3' opacity='.8'/>\
             <g stroke='#1e1218' stroke-width='3'><path d='M-70-30v-150l-22-60l46 34l46-64l46 64l46-34l-22 60v150z' fill='#c9b896'/>\
             <path d='M-44-30v-140q44-30 88 0v140z' fill='#8e2430'/><path d='M-92-30v-60h36v26h112v-26h36v60z' fill='#a8946f'/>\
             <path d='M-130-30h260v18h24v20h-308v-20h24z' fill='#6f5a5c'/></g>{}{}",
            [-360.0, 360.0].map(flag).concat(),
            [-520.0, -210.0, 210.0, 520.0].map(pillar).concat()
        )
}
