//! How a manager plays on, in the form that `released/v1/snapshots.jsonl.gz` stores. The form never changes.

use std::fmt::Write;

use celfray_anim::{Manager, Time};
use serde_json::{Value, json};

fn hash(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

/// Curves may round differently on another platform, so values count to a sixteenth.
fn describe_instances(manager: &Manager, log: &mut String) {
    for id in manager.ids() {
        let status = manager.status(id).unwrap();
        let placement = manager.placement(id).unwrap().map(|placement| (placement.position.x, placement.z));
        writeln!(log, "{} {} {} {placement:?}", id.index(), status.frame, status.time.0).unwrap();
        for node in manager.nodes(id).unwrap_or_default() {
            let values = [node.position.x, node.position.y, node.scale.x, node.rotation.x];
            writeln!(log, "{:?}", values.map(|value| (value * 16.0).round() as i32)).unwrap();
        }
    }
}

/// Plays ten seconds of uneven steps, and sums up the events and what was shown after each step.
pub fn play_on(mut manager: Manager) -> Value {
    let first_hash = manager.state_hash().unwrap();
    let (mut events, mut shown) = (String::new(), String::new());
    for (step, seconds) in [1.0f32 / 60.0, 0.0311, 0.7, 0.25].into_iter().cycle().take(40).enumerate() {
        manager.advance(Time::from_seconds(seconds).unwrap()).unwrap();
        for event in manager.events() {
            let marker = manager.marker_of(event).map_or("", |marker| marker.name.as_str());
            let (index, node) = (event.instance.index(), manager.node_of(event));
            writeln!(events, "{step} {} {index} {node:?} {:?} {} {marker}", event.offset.0, event.kind, event.frame)
                .unwrap();
        }
        describe_instances(&manager, &mut shown);
    }
    json!({
        "first_state_hash": format!("{first_hash:016x}"),
        "last_state_hash": format!("{:016x}", manager.state_hash().unwrap()),
        "events": events.lines().count(),
        "events_hash": hash(&events),
        "shown_hash": hash(&shown),
    })
}
