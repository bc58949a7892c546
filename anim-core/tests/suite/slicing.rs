//! However time is sliced, the state and the events are those of the naive player.

use celfray_anim::{
    Animation, AnimationDef, Direction, Ending, Event, EventKind, FrameLength, Group, InstanceId, Library, Manager,
    Mode, Phase, Play, Speed, Time,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::reference::{Clip, Player, Take, Told};

const CLIPS: usize = 3;

pub fn config() -> ProptestConfig {
    ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

fn mode() -> impl Strategy<Value = Mode> {
    (select(&Direction::ALL[..]), 0..4u16, select(&Ending::ALL[..])).prop_map(|(direction, loops, ending)| Mode {
        direction,
        loops,
        ending,
    })
}

/// Frames are a few flicks long, so that the naive player is quick and rounding is at its worst.
fn clips() -> impl Strategy<Value = Vec<Clip>> {
    let frames = vec((0..9i64, select(&[0usize, 0, 1, 2][..])), 1..6).prop_map(|mut frames| {
        frames[0].0 += 1;
        frames
    });
    vec(
        (frames, mode(), proptest::option::of(0..CLIPS)).prop_map(|(frames, mode, next)| Clip { frames, mode, next }),
        CLIPS,
    )
}

fn speed() -> impl Strategy<Value = (i32, u32)> {
    prop_oneof![Just((1, 1)), (select(&[-7, -2, -1, 1, 2, 3, 5][..]), 1..8u32)]
}

/// A clip, two frame numbers to make a range of, and a mode.
type Wish = (usize, usize, usize, Mode);

fn wish() -> impl Strategy<Value = Wish> {
    (0..CLIPS, 0..9usize, 0..9usize, mode())
}

fn take(clips: &[Clip], (clip, a, b, mode): Wish) -> Take {
    let frames = &clips[clip].frames;
    let (first, last) = ((a % frames.len()).min(b % frames.len()), (a % frames.len()).max(b % frames.len()));
    let takes_time = frames[first..=last].iter().any(|frame| frame.0 > 0);
    Take { clip, first: if takes_time { first } else { 0 }, last, mode }
}

fn play(take: Take) -> Play<'static> {
    let Take { clip, first, last, mode } = take;
    Play::index(clip as u16)
        .range(first as u16..=last as u16)
        .direction(mode.direction)
        .loops(mode.loops)
        .ending(mode.ending)
}

fn compile(clips: &[Clip]) -> Animation {
    let mut definition = AnimationDef::new("random");
    for (index, clip) in clips.iter().enumerate() {
        let action = definition.action(index.to_string());
        (action.mode, action.next) = (clip.mode, clip.next.map(|next| next.to_string().into()));
        for &(flicks, markers) in &clip.frames {
            let frame = action.add_frame("");
            frame.length = FrameLength::Exactly(Time(flicks));
            for _ in 0..markers {
                frame.add_marker("m", "");
            }
        }
    }
    Library::default().define(definition).unwrap()
}

fn told(now: i64, event: &Event) -> Told {
    (now + event.offset.0, event.kind, event.action, event.frame)
}

#[derive(Debug, Clone)]
pub enum Verb {
    Play(Wish),
    Queue(Wish),
    Pause(bool),
    Speed((i32, u32)),
    GroupSpeed((i32, u32)),
    GroupPause(bool),
    Seek(i64),
    Step(i32),
    Stop,
}

fn verb() -> impl Strategy<Value = Verb> {
    prop_oneof![
        3 => wish().prop_map(Verb::Play),
        2 => wish().prop_map(Verb::Queue),
        1 => any::<bool>().prop_map(Verb::Pause),
        2 => prop_oneof![speed(), Just((0, 1))].prop_map(Verb::Speed),
        1 => speed().prop_map(Verb::GroupSpeed),
        1 => any::<bool>().prop_map(Verb::GroupPause),
        1 => (0..60i64).prop_map(Verb::Seek),
        1 => (-2..3).prop_map(Verb::Step),
        1 => Just(Verb::Stop),
    ]
}

fn obey(manager: &mut Manager, id: InstanceId, clips: &[Clip], verb: &Verb) {
    // An instance that despawns itself is valid for the rest of its step, which does depend on the slicing.
    let lasting = |wish: Wish| {
        play(take(clips, wish)).ending(if wish.3.ending == Ending::Despawn { Ending::Hold } else { wish.3.ending })
    };
    if !manager.status(id).is_ok_and(|status| status.phase != Phase::Despawning) {
        return;
    }
    match *verb {
        Verb::Play(wish) => manager.play(id, lasting(wish)).unwrap(),
        Verb::Queue(wish) => manager.queue(id, lasting(wish)).unwrap(),
        Verb::Pause(paused) => manager.set_paused(id, paused).unwrap(),
        Verb::Speed((top, bottom)) => manager.set_speed(id, Speed::ratio(top, bottom).unwrap()).unwrap(),
        Verb::GroupSpeed((top, bottom)) => manager.set_group_speed(Group(0), Speed::ratio(top, bottom).unwrap()),
        Verb::GroupPause(paused) => manager.set_group_paused(Group(0), paused),
        Verb::Seek(time) => manager.seek(id, Time(time)).unwrap(),
        Verb::Step(frames) => manager.step(id, frames).unwrap(),
        Verb::Stop => manager.stop(id).unwrap(),
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_slicing_matches_the_naive_player(
        clips in clips(),
        casts in vec((vec(wish(), 1..4), speed(), any::<bool>()), 1..4),
        group_speed in speed(),
        slices in vec(0..25i64, 1..14),
    ) {
        let animation = compile(&clips);
        let mut manager = Manager::new();
        manager.set_group_speed(Group(1), Speed::ratio(group_speed.0.abs(), group_speed.1).unwrap());
        let mut cast = Vec::new();
        for (wishes, speed, listening) in casts {
            let takes: Vec<Take> = wishes.into_iter().map(|wish| take(&clips, wish)).collect();
            let id = manager.spawn(&animation).unwrap();
            manager.set_group(id, Group(1)).unwrap();
            manager.set_speed(id, Speed::ratio(speed.0, speed.1).unwrap()).unwrap();
            manager.set_listening(id, listening).unwrap();
            takes.iter().for_each(|&take| manager.queue(id, play(take)).unwrap());
            cast.push((id, Player::new(&clips, &takes, (speed.0 * group_speed.0.abs(), speed.1 * group_speed.1)), listening));
        }

        let (mut now, mut events, mut handled) = (0, Vec::new(), Vec::new());
        for dt in slices {
            manager.advance_with(Time(dt), |_, event| handled.push((event.instance, told(now, &event)))).unwrap();
            events.extend(manager.events().iter().map(|event| (event.instance, told(now, event))));
            for (id, player, _) in &mut cast {
                (now + 1..=now + dt).for_each(|flick| player.flick(flick));
                match manager.status(*id) {
                    Ok(status) => prop_assert_eq!(
                        ((status.action.into(), status.frame.into()), status.phase == Phase::Playing),
                        (player.showing, player.playing)
                    ),
                    Err(_) => prop_assert!(player.gone),
                }
            }
            now += dt;
        }
        let mut expected: Vec<_> = cast.iter().flat_map(|(id, player, _)| player.told.iter().map(|&told| (*id, told))).collect();
        expected.sort_by_key(|&(_, told)| told.0);
        prop_assert_eq!(&events, &expected);
        expected.retain(|(id, _)| cast.iter().any(|(listener, _, listening)| listener == id && *listening));
        prop_assert!(handled.is_sorted_by_key(|&(_, told)| told.0));
        handled.sort_by_key(|&(id, told)| (told.0, id));
        prop_assert_eq!(handled, expected);
    }

    #[test]
    fn between_any_commands_slices_snapshots_and_folds_leave_the_same_state(
        clips in clips(),
        script in vec((verb(), vec(0..40i64, 1..4), prop::bool::weighted(0.05)), 1..12),
    ) {
        let animation = compile(&clips);
        let [mut whole, mut sliced] = [Manager::new(), Manager::new()];
        let id = whole.spawn(&animation).unwrap();
        sliced.spawn(&animation).unwrap();
        for (verb, mut slices, enormous) in script {
            slices.extend(std::iter::repeat_n(100, if enormous { 300 } else { 0 }));
            obey(&mut whole, id, &clips, &verb);
            obey(&mut sliced, id, &clips, &verb);
            let (mut now, mut events) = (0, Vec::new());
            for dt in slices {
                sliced.restore(&sliced.snapshot().unwrap(), None).unwrap();
                sliced.advance(Time(dt)).unwrap();
                events.extend(sliced.events().iter().map(|event| told(now, event)));
                now += dt;
            }
            whole.advance(Time(now)).unwrap();
            if whole.events().iter().all(|event| event.kind != EventKind::Folded) {
                prop_assert_eq!(whole.events().iter().map(|event| told(0, event)).collect::<Vec<_>>(), events);
            }
            prop_assert_eq!(whole.state_hash(), sliced.state_hash());
        }
    }

    #[test]
    fn a_handlers_command_equals_one_given_between_steps(
        clips in clips(),
        wish in wish(),
        verb in verb(),
        (before, after) in (1..60i64, 0..60i64),
    ) {
        let (animation, alarm) = (compile(&clips), compile(&[Clip { frames: vec![(before, 0)], mode: Mode::ONCE, next: None }]));
        let start = || {
            let mut manager = Manager::new();
            let [clock, id] = [&alarm, &animation].map(|animation| manager.spawn(animation).unwrap());
            manager.play(clock, Play::default()).unwrap();
            manager.set_listening(clock, true).unwrap();
            manager.play(id, play(take(&clips, wish))).unwrap();
            (manager, id)
        };
        let ((mut handled, id), (mut split, _)) = (start(), start());
        split.advance(Time(before)).unwrap();
        let seen = split.status(id).unwrap();
        handled.advance_with(Time(before + after), |manager, _| {
            assert_eq!(manager.status(id).unwrap(), seen);
            obey(manager, id, &clips, &verb);
        }).unwrap();
        obey(&mut split, id, &clips, &verb);
        split.advance(Time(after)).unwrap();
        prop_assert_eq!(handled.state_hash(), split.state_hash());
    }

    #[test]
    fn seeking_and_rewinding_agree_with_playing(clips in clips(), wish in wish(), time in 0..90i64, back in 0..90i64) {
        let (animation, mut manager) = (compile(&clips), Manager::new());
        let [played, sought] = [(); 2].map(|()| manager.spawn(&animation).unwrap());
        [played, sought].into_iter().for_each(|id| manager.play(id, play(take(&clips, wish)).ending(Ending::Hold)).unwrap());
        manager.advance(Time(time)).unwrap();
        manager.seek(sought, Time(time)).unwrap();
        let place = |manager: &Manager, id| manager.status(id).map(|status| (status.frame, status.time)).unwrap();
        prop_assert_eq!(place(&manager, sought), place(&manager, played));

        if manager.status(played).unwrap().phase == Phase::Playing && wish.3.loops > 0 && back < time {
            manager.set_speed(played, Speed::ratio(-1, 1).unwrap()).unwrap();
            manager.advance(Time(back)).unwrap();
            prop_assert_eq!(place(&manager, played).1, Time(time - back));
        }
    }
}
