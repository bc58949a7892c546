//! Every scene, driven by scripted input with no display. SDL belongs to one thread, so this is one test.

use celfray_anim::{Rect, Vec2};

use crate::app::App;
use crate::folder::Folder;
use crate::gfx::Screen;
use crate::hud::centre;
use crate::input::Input;
use crate::scenes::viewer::{Viewer, mixing, panels};
use crate::scenes::{self, Next, battle, classic, menu, swarm};

struct Player {
    app: App,
    screen: Screen,
}

impl Player {
    fn says(&mut self) -> String {
        self.app.scene().summary().unwrap_or_default()
    }

    fn wait(&mut self, seconds: f64) -> String {
        while self.app.scene().summary().is_none() {
            self.app.update(0.0, &mut self.screen).unwrap();
        }
        self.app.update(seconds, &mut self.screen).unwrap();
        self.says()
    }

    fn give(&mut self, input: Input) -> bool {
        self.app.handle(&input, &mut self.screen).unwrap()
    }

    fn click(&mut self, area: Rect) -> String {
        assert!(self.give(Input::Click(centre(area))));
        self.wait(0.0)
    }

    fn look(&mut self) -> image::RgbImage {
        self.app.draw(&mut self.screen).unwrap();
        self.screen.capture().unwrap()
    }
}

#[test]
fn a_scripted_player_goes_through_every_scene() {
    let mut player = Player { screen: Screen::off_screen(scenes::FIELD).unwrap(), app: App::new(|_| Ok(Next::Menu)) };
    let loading = player.look();
    assert!(player.wait(1.0).starts_with("The menu") && player.look() != loading);
    for scene in [
        picks_a_team,
        fights_and_watches_the_replay,
        plays_the_classic_fight,
        flies_the_swarm,
        views_and_edits_a_file,
        tries_a_skin_and_hides_a_bone,
        fades_and_aims_the_skeleton,
        restarts_a_content_that_is_saved,
    ] {
        scene(&mut player);
    }
    assert!(player.give(Input::Escape) && !player.give(Input::Escape));
}

fn picks_a_team(player: &mut Player) {
    assert_eq!(player.click(menu::card(1)), "The menu: stage 1, heroes [0, 6, 5, 8].");
    assert!(player.click(menu::FIGHT.0).starts_with("The menu"));
    player.click(menu::card(2));
    assert_eq!(player.click(menu::stage_button(1).0), "The menu: stage 2, heroes [0, 6, 5, 8, 2].");
}

fn fights_and_watches_the_replay(player: &mut Player) {
    player.click(menu::FIGHT.0);
    player.click(battle::PAUSE.0);
    assert!(player.wait(5.0).contains("after 0.0 seconds"));
    player.give(Input::Key(' '));
    player.click(battle::DOUBLE.0);
    assert!(player.wait(5.0).contains("after 10.0 seconds"));
    assert!((0..2000).any(|_| (player.click(battle::card(1, 5)), player.wait(0.02)).1.contains("Bram is casting")));
    player.look();
    player.click(battle::AUTO.0);
    while player.app.scene().is_unfinished() {
        player.wait(1.0);
        player.look();
    }
    let result = player.says();

    player.give(Input::Key('W'));
    let along = |share: f32| Vec2::new(battle::TIME_BAR.x + share * battle::TIME_BAR.width, battle::TIME_BAR.y);
    let mut pictures = Vec::new();
    for input in [Input::Click(along(0.3)), Input::Drag(along(0.8)), Input::Drag(along(0.3))] {
        player.give(input);
        pictures.push(player.look());
    }
    assert!(pictures[0] == pictures[2] && pictures[0] != pictures[1]);
    assert_eq!(player.click(battle::AUTO.0), format!("Replay: {result}"));
    player.give(Input::Key('M'));
}

fn plays_the_classic_fight(player: &mut Player) {
    let fight = |player: &mut Player, casts: bool| {
        while player.app.scene().is_unfinished() {
            let inputs = [Input::Click(centre(classic::card(1).0)), Input::Key('2'), Input::Key('3')];
            inputs.into_iter().filter(|_| casts).for_each(|input| assert!(player.give(input)));
            player.wait(0.5);
        }
        player.look();
        player.says()
    };
    player.click(menu::OTHERS[0].0.0);
    let with_ultimates = fight(player, true);
    assert!(with_ultimates.starts_with("The heroes win") && !player.give(Input::Click(centre(classic::QUIT.0))));
    assert!(player.click(classic::RETRY.0).contains("after 0.0 seconds"));
    assert_ne!(fight(player, false), with_ultimates);
    player.click(classic::MENU.0);
}

fn flies_the_swarm(player: &mut Player) {
    assert!(player.click(menu::OTHERS[2].0.0).starts_with("30000 planes"));
    assert!(
        player.click(swarm::FEWER.0).starts_with("20000 planes")
            && player.click(swarm::MORE.0).starts_with("30000 planes")
    );
    let numbers = |text: String| text.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<u32>>();
    let [_, exploding, gone] = numbers((0..60).map(|_| player.wait(0.05)).fold(String::new(), |_, last| last))[..]
    else {
        panic!()
    };
    assert!(exploding > 0 && gone > 4 * exploding, "explosions remove themselves");
    player.look();
}

fn views_and_edits_a_file(player: &mut Player) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("clips.xml");
    let clips = |name: &str| {
        let frames = "<frame name='gone.png' rect='0 0 9 9'><marker name='hit'/><box name='b' x='0' y='0' width='5' height='5'/></frame>".repeat(10);
        format!("<a n='a' fps='10'><action n='first'>{frames}</action><action n='{name}'>{frames}</action></a>")
    };
    std::fs::write(&file, "<a n='a'><action").unwrap();
    player.give(Input::Drop(file.clone()));
    assert!(player.wait(0.3).starts_with("Error: "));
    player.look();
    std::fs::write(&file, clips("second")).unwrap();
    assert_eq!(player.wait(0.3), "`first` is on frame 3, of 2 actions.");
    assert!(player.click(panels::row(1)).starts_with("`second` is on frame 0"));
    assert!(player.click(panels::BACK.0).contains("frame 9") && player.wait(1.0).contains("frame 9"));
    assert!(player.click(Rect { width: 1300.0, ..panels::TIME_BAR }).contains("frame 5"));
    for button in [panels::MODE, panels::MODE, panels::MODE, panels::SPEED, panels::BONES] {
        player.click(button.0);
    }
    assert!(player.wait(0.11).contains("frame 7"), "in reverse at double speed");
    let with_boxes = player.look();
    player.give(Input::Key('B'));
    assert!(player.look() != with_boxes);

    std::fs::write(&file, "<broken").unwrap();
    let kept = (player.wait(0.3), player.wait(0.0)).1;
    assert!(kept.starts_with("`second`") && kept.contains("clips.xml:1: "), "{kept}");
}

fn tries_a_skin_and_hides_a_bone(player: &mut Player) {
    let folder = tempfile::tempdir().unwrap();
    let [red, blue] = [image::Rgb([255u8, 0, 0]), image::Rgb([0, 0, 255])];
    for (name, color) in [("red", red), ("blue", blue)] {
        image::RgbImage::from_pixel(20, 20, color).save(folder.path().join(format!("{name}.png"))).unwrap();
        let sheet = format!(
            "<TextureAtlas imagePath='{name}.png'><SubTexture name='coat.png' x='0' y='0' width='20' height='20'/></TextureAtlas>"
        );
        std::fs::write(folder.path().join(format!("{name}.xml")), sheet).unwrap();
    }
    let movement =
        |name| format!(r#"{{"name": "{name}", "dr": 9, "mov_bone_data": [{{"name": "body", "frame_data": [{{}}]}}]}}"#);
    let armature = format!(
        r#"{{"armature_data": [{{"name": "a", "version": 1.6, "bone_data": [{{"name": "body", "display_data": [{{"name": "coat.png"}}]}}]}}],
            "animation_data": [{{"name": "a", "mov_data": [{}, {}]}}], "config_file_path": ["red.xml"]}}"#,
        movement("one"),
        movement("two")
    );
    std::fs::write(folder.path().join("a.ExportJson"), armature).unwrap();
    let shown = |player: &mut Player| {
        player.wait(0.0);
        let picture = player.look();
        [red, blue].map(|color| picture.pixels().filter(|&&pixel| pixel == color).count() > 1000)
    };
    player.give(Input::Drop(folder.path().join("a.ExportJson")));
    assert_eq!(shown(player), [true, false]);
    player.click(panels::SKIN.0);
    player.give(Input::Drop(folder.path().join("blue.xml")));
    assert_eq!(shown(player), [false, true]);
    player.click(panels::BONES.0);
    player.click(panels::bone_row(0));
    assert!(player.click(panels::row(1)).starts_with("`two`"));
    assert_eq!(shown(player), [false, false]);
    player.click(panels::bone_row(0));
    assert_eq!(shown(player), [false, true]);
    player.click(panels::SKIN.0);
    assert_eq!(shown(player), [true, false]);
}

fn fades_and_aims_the_skeleton(player: &mut Player) {
    let mut after = |presses: &[Rect]| {
        player.app = App::new(|_| Ok(Next::go(Viewer::new(Folder::BuiltIn, "skeleton/herald_ske.json"))));
        player.wait(0.0);
        presses.iter().for_each(|&area| drop(player.click(area)));
        image::imageops::crop_imm(&player.look(), 360, 50, 680, 540).to_image()
    };
    let idle = after(&[]);
    assert!(after(&[panels::row(1)]) != idle);
    assert!(after(&[mixing::FADE.0, panels::row(1)]) == idle, "a fade starts from what is on show");
    assert!(after(&[mixing::AIM.0]) != idle);
}

fn restarts_a_content_that_is_saved(player: &mut Player) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let save = |life: &str| {
        let content = r#"{"version": 2, "units": {"rat": {"interval": 1, "stats": {"life": LIFE, "attack": 9}, "attack": "bite"}},
            "skills": {"bite": {"effects": [{"type": "damage", "percent": 100}]}},
            "stages": {"den": {"heroes": [{"unit": "rat"}], "waves": [[{"unit": "rat"}]]}}}"#;
        std::fs::write(&path, content.replace("LIFE", life)).unwrap();
    };
    save("900");
    let setup = battle::Setup { content: Some(path.clone()), ..Default::default() };
    player.app = App::new(|art| Ok(Next::go(battle::BattleScene::from_files(art, setup, true)?)));
    assert_eq!(player.wait(5.0), "The fight is undecided after 5.0 seconds.");
    let stand_ins = player.look().pixels().filter(|pixel| pixel.0 == [160, 70, 66]).count();
    assert!(stand_ins > 3000, "{stand_ins}");
    save("-5");
    assert!(player.wait(1.0).contains("game.json:1: units.rat.stats.life"));
    save("9000");
    assert_eq!(player.wait(1.0), "The fight is undecided after 1.0 seconds.");
}
