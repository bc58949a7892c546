//! The simulation as one page of HTML, with SVG charts and nothing to fetch.

use super::Results;
use super::ranking::Ranking;
use super::sweep::tipping_point;
use celfray_tools::tally::{Hero, Rate, Tally};

const STYLE: &str = "\
body{font:15px/1.5 system-ui,sans-serif;color:#1f2733;background:#f5f6f8;max-width:820px;margin:32px auto;padding:0 16px}\
h1{margin:0}h2{font-size:17px;margin:0 0 8px}p{color:#586274;margin:4px 0}\
section{background:#fff;border:1px solid #dfe3ea;border-radius:10px;padding:18px 20px;margin:16px 0}\
.rate{font-size:44px;font-weight:700;color:#1f2733;line-height:1.1}\
svg{width:100%;height:auto}text{font-size:13px;fill:#3d4757}.grid{stroke:#e4e7ed}";
/// The plot's left, top, width and height.
const PLOT: [f64; 4] = [56.0, 12.0, 690.0, 200.0];

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn text(x: f64, y: f64, anchor: &str, content: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{}</text>", escape(content))
}

fn rect([x, y, width, height]: [f64; 4], fill: &str) -> String {
    format!("<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' rx='2' fill='{fill}'/>")
}

fn section(title: &str, note: &str, height: f64, chart: &str) -> String {
    let title = escape(title);
    let note = escape(note);
    format!(
        "<section><h2>{title}</h2><p>{note}</p><svg viewBox='0 0 780 {height}' role='img' aria-label=\"{title}\">{chart}</svg></section>\n"
    )
}

/// Where shares of the way along each axis lie.
fn point(x: f64, y: f64) -> (f64, f64) {
    (PLOT[0] + x * PLOT[2], PLOT[1] + (1.0 - y) * PLOT[3])
}

/// Grid lines up to `top` percent, and labels at shares of the way along.
fn axes(top: f64, labels: impl Iterator<Item = (f64, String)>) -> String {
    let line = |step: u8| {
        let (x, y) = point(0.0, f64::from(step) / 4.0);
        let label = text(x - 8.0, y + 4.0, "end", &format!("{}%", top * f64::from(step) / 4.0));
        format!("<path class='grid' d='M{x} {y}h{}'/>{label}", PLOT[2])
    };
    (0..=4)
        .map(line)
        .chain(labels.map(|(x, label)| text(point(x, 0.0).0, PLOT[1] + PLOT[3] + 20.0, "middle", &label)))
        .collect()
}

fn durations(tally: &Tally) -> String {
    let first = tally.durations.iter().position(|&count| count > 0).unwrap_or(0);
    let per_bar = (tally.durations.len() - first).div_ceil(48);
    let shares: Vec<f64> =
        tally.durations[first..].chunks(per_bar).map(|counts| 100.0 * tally.mean(counts.iter().sum::<u64>())).collect();
    let top = (shares.iter().copied().fold(0.0, f64::max) / 4.0).ceil() * 4.0;
    let count = shares.len() as f64;
    let labels = (0..=shares.len())
        .step_by(shares.len().div_ceil(8))
        .map(|bar| (bar as f64 / count, format!("{} s", first + bar * per_bar)));
    let bars = shares.iter().enumerate().map(|(bar, share)| {
        let (x, y) = point(bar as f64 / count, share / top);
        rect([x + 1.0, y, PLOT[2] / count - 2.0, share / top * PLOT[3]], "#4f7fd9")
    });
    let note = format!(
        "Mean {:.1} s; nine in ten end between {} and {} s.",
        tally.mean_seconds(),
        tally.percentile(5),
        tally.percentile(95) + 1
    );
    section("How long a battle takes", &note, 244.0, &(axes(top, labels) + &bars.collect::<String>()))
}

fn heroes(title: &str, tally: &Tally) -> String {
    type Column = (&'static str, &'static str, fn(&Hero) -> i128);
    let columns: [Column; 4] = [
        ("Damage", "#d9604f", |hero| hero.damage),
        ("Healing", "#3fa672", |hero| hero.healing),
        ("Damage taken", "#8a93a5", |hero| hero.damage_taken),
        ("Survives (%)", "#4f7fd9", |hero| 100 * i128::from(hero.survived)),
    ];
    let row = |index: usize| 44.0 + 30.0 * index as f64;
    let mut chart: String =
        tally.heroes.iter().enumerate().map(|(index, hero)| text(0.0, row(index), "start", &hero.title)).collect();
    for (x, (title, fill, value)) in [140.0, 300.0, 460.0, 620.0].into_iter().zip(columns) {
        let most = tally.mean(tally.heroes.iter().map(value).max().unwrap_or(0)).max(100.0);
        chart += &text(x, 14.0, "start", title);
        for (index, mean) in tally.heroes.iter().map(|hero| tally.mean(value(hero))).enumerate() {
            let width = 96.0 * mean.max(0.0) / most;
            chart += &(rect([x, row(index) - 14.0, width, 18.0], fill)
                + &text(x + width + 5.0, row(index), "start", &format!("{mean:.0}")));
        }
    }
    section(title, "Means over all battles.", row(tally.heroes.len()) - 14.0, &chart)
}

fn sweep(name: &str, points: &[(i64, Tally)]) -> String {
    let low = points[0].0 as f64;
    let high = points[points.len() - 1].0 as f64;
    let along = |value: f64| (value - low) / (high - low).max(1.0);
    let at = |value: i64, rate: f64| point(along(value as f64), rate);
    let list = |points: &mut dyn Iterator<Item = (f64, f64)>| {
        points.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect::<String>()
    };
    let edge = |end: usize| points.iter().map(move |(value, tally)| at(*value, tally.rate().interval()[end]));
    let rates = || points.iter().map(|(value, tally)| at(*value, tally.rate().share()));
    let mut chart = axes(
        100.0,
        points.iter().step_by(points.len().div_ceil(11)).map(|(value, _)| (along(*value as f64), value.to_string())),
    );
    chart += &format!("<polygon points='{}' fill='#4f7fd9' opacity='.2'/>", list(&mut edge(0).chain(edge(1).rev())));
    chart += &format!("<polyline points='{}' fill='none' stroke='#4f7fd9' stroke-width='2.5'/>", list(&mut rates()));
    chart.extend(rates().map(|(x, y)| format!("<circle cx='{x:.1}' cy='{y:.1}' r='3.5' fill='#4f7fd9'/>")));
    let tip = tipping_point(points);
    chart.extend(tip.map(|tip| {
        format!(
            "<path d='M{:.1} {}v{}' stroke='#d9604f' stroke-dasharray='5 4'/>",
            point(along(tip), 0.0).0,
            PLOT[1],
            PLOT[3]
        )
    }));
    let note =
        tip.map_or("It does not cross 50% in this range.".into(), |tip| format!("It crosses 50% at about {tip:.0}."));
    section(&format!("Win rate by {name}"), &format!("{note} The band is the 95% interval."), 244.0, &chart)
}

/// A row for each win rate, with its interval; an earlier rate stands under it in grey.
fn rates(title: &str, note: &str, rows: &[(&str, Rate, Option<Rate>)]) -> String {
    let x = |share: f64| 130.0 + 440.0 * share;
    let row = |index: usize| 20.0 + 30.0 * index as f64;
    let bottom = row(rows.len()) - 12.0;
    let mark = |rate: Rate, y: f64, fill: &str| {
        let [low, high] = rate.interval().map(x);
        rect([low, y - 1.5, high - low, 3.0], fill)
            + &format!("<circle cx='{:.1}' cy='{y:.1}' r='4' fill='{fill}'/>", x(rate.share()))
    };
    let mut chart = String::new();
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        chart += &format!("<path class='grid' d='M{} 0v{bottom}'/>", x(share));
        chart += &text(x(share), bottom + 16.0, "middle", &format!("{}%", 100.0 * share));
    }
    for (index, &(name, rate, before)) in rows.iter().enumerate() {
        let y = row(index);
        chart += &text(0.0, y, "start", name);
        chart += &text(630.0, y, "end", &format!("{:.1}%", 100.0 * rate.share()));
        chart += &mark(rate, y - 6.0, "#4f7fd9");
        if let Some(before) = before {
            let (change, [low, high]) = rate.change_from(before);
            chart += &mark(before, y + 3.0, "#a9b0be");
            chart += &text(
                642.0,
                y,
                "start",
                &format!("{:+.1} ({:+.1} to {:+.1})", 100.0 * change, 100.0 * low, 100.0 * high),
            );
        }
    }
    section(title, note, bottom + 24.0, &chart)
}

fn patch(after: &Tally, before: &Tally) -> String {
    let note = format!(
        "The win rate changes by {}, and the mean duration from {:.1} to {:.1} s. Grey is before.",
        after.rate().change_sentence(before.rate()),
        before.mean_seconds(),
        after.mean_seconds()
    );
    rates("Before and after", &note, &[("Win rate", after.rate(), Some(before.rate()))])
}

fn roster(ranking: &Ranking) -> String {
    let rows: Vec<_> = ranking.heroes.iter().map(|hero| (hero.name.as_str(), hero.rate, hero.before)).collect();
    rates("The roster", &format!("{}. Each line is a 95% interval.", ranking.method()), &rows)
}

/// The last line of a report: a checksum of all before it.
fn seal(body: &[u8]) -> String {
    format!("<!-- celfray report {:016x} -->\n", xxhash_rust::xxh3::xxh3_64(body))
}

/// Whether `file` is a report and nothing else.
pub fn is_unedited(file: &[u8]) -> bool {
    let (body, last_line) = file.split_at(file.len().saturating_sub(seal(&[]).len()));
    last_line == seal(body).as_bytes()
}

pub fn page(results: &Results) -> String {
    let body = body(results);
    let seal = seal(body.as_bytes());
    body + &seal
}

fn body(results: &Results) -> String {
    let tally = &results.tally;
    let title = escape(&results.title);
    let [low, high] = tally.rate().interval().map(|end| 100.0 * end);
    let [wins, losses, draws, time_outs] = tally.outcomes;
    let sections = [
        results.before.as_ref().map(|before| patch(tally, before)),
        results.ranking.as_ref().map(roster),
        results.sweep.as_ref().map(|(name, points)| sweep(name, points)),
        Some(durations(tally)),
        Some(heroes("Heroes", tally)),
        results.before.as_ref().map(|before| heroes("Heroes, before", before)),
    ];
    format!(
        "<!doctype html>\n<html lang='en'><meta charset='utf-8'><meta name='viewport' content='width=device-width'>\n\
         <title>{title}: simulation</title><style>{STYLE}</style>\n<h1>{title}</h1><p>{} battles from seed {}.</p>\n\
         <section><h2>The heroes win</h2><p class='rate'>{:.1}%</p><p>95% interval {low:.1}% to {high:.1}%. \
         {wins} wins, {losses} losses, {draws} draws, {time_outs} time-outs.</p></section>\n{}</html>\n",
        tally.runs,
        results.first_seed,
        100.0 * tally.rate().share(),
        sections.into_iter().flatten().collect::<String>(),
    )
}
