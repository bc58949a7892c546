//! Time that passes for some instances alone.

use celfray_anim::{EventKind, Time};

use crate::fixtures::*;

impl Stage {
    /// As [`Stage::run`], through `advance_to_event`.
    fn run_alone(&mut self, dt: Time) -> String {
        let mut story = Vec::new();
        let mut left = dt;
        loop {
            let mut events = Vec::new();
            let passed = self.manager.advance_to_event(self.id, left, &mut events).unwrap();
            left = Time(left.0 - passed.0);
            self.now += passed;
            if left == Time::ZERO && events.is_empty() {
                return story.join(" ");
            }
            story.extend(events.iter().map(|event| {
                let kind = format!("{:?}", event.kind).to_lowercase();
                let name = self.manager.marker_of(event).map_or(kind, |marker| marker.name.to_string());
                format!("{name}@{}", self.now.0 / ms(1).0)
            }));
        }
    }
}

fn puppet() -> Stage {
    Stage::of(&studio("puppet.ExportJson"))
}

#[test]
fn alone_an_instance_has_the_events_and_the_state_of_a_step() {
    for millis in [7, 100, 333, 1500] {
        let (mut alone, mut stepped) = (puppet(), puppet());
        for _ in 0..6 {
            assert_eq!(alone.run_alone(ms(millis)), stepped.run(1, ms(millis)));
        }
        assert_eq!(alone.manager.state_hash(), stepped.manager.state_hash());
        assert_eq!(alone.node("arm"), stepped.node("arm"));
    }
}

#[test]
fn it_stops_where_a_blend_ends_and_no_step_repeats_its_events() {
    let mut stage = Stage::of(&studio("puppet.ExportJson"));
    stage.manager.play(stage.id, celfray_anim::Play::named("wave").blend_in(ticks(3))).unwrap();
    stage.run(1, ticks(1));
    assert_eq!(stage.status().blend_left, ticks(2));
    assert_eq!(stage.manager.advance_to_event(stage.id, Time::SECOND, &mut Vec::new()), Ok(ticks(2)));
    assert_eq!(stage.status().blend_left, Time::ZERO);
    assert!(stage.run_alone(Time::SECOND).contains("wave"));
    assert_eq!(stage.run(1, Time::ZERO), "");
}

#[test]
fn an_enormous_time_folds() {
    let mut stage = puppet();
    let mut events = Vec::new();
    let year = ms(365 * 86_400_000);
    assert_eq!(stage.manager.advance_to_event(stage.id, year, &mut events), Ok(year));
    assert!(events.iter().any(|event| event.kind == EventKind::Folded));
}

#[test]
fn each_moves_by_its_own_time_and_the_others_stand_still() {
    let clip = animation(&[action("run", 10, &[2], "")]);
    let mut stage = Stage::of(&clip);
    let others = [(); 2].map(|()| stage.manager.spawn(&clip).unwrap());
    others.iter().for_each(|&id| stage.manager.play(id, "run").unwrap());
    stage.manager.advance_each(&[stage.id, others[0]], &[ms(250), ms(500)]).unwrap();
    let times = [stage.id, others[0], others[1]].map(|id| stage.manager.status(id).unwrap().time);
    assert_eq!(times, [ms(250), ms(500), Time::ZERO]);
    let events: Vec<_> = stage.manager.events().iter().map(|event| (event.instance, event.offset)).collect();
    assert_eq!(events, [(others[0], ms(200)), (stage.id, ms(450))]);
    stage.run(1, ms(100));
    assert_eq!(stage.manager.status(others[1]).unwrap().frame, 1);
}
