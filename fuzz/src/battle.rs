//! Fights whatever content loads.

use celfray_battle::{Battle, Command, Content, Matchup, Replay};

pub fn fight(content: &Content) {
    for stage in content.stages().take(2) {
        let Ok(matchup) = Matchup::new(content, Some(stage.name.as_str()), None) else { continue };
        let mut battle = Battle::new(&matchup, 1);
        battle.command(Command::Auto(true)).unwrap();
        battle.set_explaining(true);
        for ticks in [1, 200, 700, 20_000] {
            battle.advance(ticks);
            let view = battle.view(0.5);
            std::hint::black_box((view.units().count(), view.props().count(), view.buffs().count()));
        }
        let replay = Replay::parse("replay", Replay::record_with_content(&battle).to_json().as_bytes()).unwrap();
        assert_eq!(replay.verify(content).unwrap().state_hash(), battle.state_hash());
        let carried = replay.carried_content().unwrap().unwrap();
        assert_eq!(replay.verify(&carried).unwrap().state_hash(), battle.state_hash());
    }
}
