/* Scenes and armatures. Their atlases are absent, which only leaves them without pictures. */
#include "check.h"

static uint32_t node_called(const cfy_animation* animation, const char* name) {
    uint32_t node;
    OK(cfy_animation_find_node(animation, name, &node));
    return node;
}

static void a_scene_tells_what_it_is_made_of(const cfy_animation* hero) {
    cfy_animation_info info;
    cfy_node_info node;
    cfy_image_info image;
    cfy_cue cue;
    cfy_animation* spark;
    float speed;
    OK(cfy_animation_get_info(hero, &info, sizeof info));
    CHECK(info.kind == CFY_KIND_TIMELINE);
    CHECK(info.node_count == 6);
    CHECK(info.duration == 40);
    CHECK(info.action_count == 3);
    OK(cfy_animation_get_node(hero, node_called(hero, "body/hand"), &node, sizeof node));
    CHECK(node.parent == 1);
    CHECK(node.role == CFY_NODE_SPRITE);
    CHECK(node.rest->position.x == 14);
    CHECK(node.rest->visible);
    OK(cfy_animation_get_image(hero, node.rest->image, &image, sizeof image));
    CHECK(!strcmp(image.name, "f3"));
    CHECK(image.sprite == CFY_NONE);
    OK(cfy_animation_get_cue(hero, 0, 1, &cue, sizeof cue));
    CHECK(cue.frame == 8);
    CHECK(cue.first_frame == 1);
    CHECK(cue.last_frame == 4);
    CHECK(cue.loops == 1);
    OK(cfy_animation_get_nested(hero, cue.node, &spark, &speed));
    CHECK(speed == 0.5f);
    CHECK(node_called(spark, "dot") == 1);
    FAILS(cfy_animation_find_node(spark, "dots", &cue.node), CFY_ERROR_NOT_FOUND, "`dot`");
    cfy_animation_destroy(spark);
}

static void a_pose_follows_the_hosts_clock(const cfy_animation* hero) {
    cfy_pose* pose;
    cfy_sample sample;
    OK(cfy_pose_create(hero, &pose));
    OK(cfy_pose_sample(pose, 0, 2, false, &sample, sizeof sample));
    OK(cfy_pose_sample(pose, 0, 2.5f, false, &sample, sizeof sample));
    CHECK(CFY_AT(cfy_node_pose, sample.nodes, 1)->position.x == 105);
    CHECK(sample.changed[3] == 0);
    OK(cfy_pose_sample(pose, 0, 2.5f, true, &sample, sizeof sample));
    CHECK(sample.changed[3] == (CFY_PROPERTY_Z | CFY_PROPERTY_BLEND | CFY_PROPERTY_VISIBLE));
    FAILS(cfy_pose_sample(pose, 9, 0, false, &sample, sizeof sample), CFY_ERROR_ARGUMENT, "action 9");
    cfy_pose_destroy(pose);
}

static void a_nested_file_is_played_by_hand(cfy_manager* manager, const cfy_animation* hero) {
    cfy_instance id;
    cfy_play flash;
    cfy_array events, changes, nodes;
    OK(cfy_manager_spawn(manager, hero, &id));
    OK(cfy_manager_advance(manager, 0));
    OK(cfy_play_init(&flash, sizeof flash));
    flash.action = "flash";
    OK(cfy_manager_set_smooth(manager, id, true));
    OK(cfy_manager_play_nested(manager, id, node_called(hero, "magic"), &flash));
    OK(cfy_manager_advance(manager, CFY_SECOND / 12));
    OK(cfy_manager_get_events(manager, &events));
    CHECK(events.count == 1);
    CHECK(CFY_AT(cfy_event, events, 0)->nested);
    CHECK(CFY_AT(cfy_event, events, 0)->node == 5);
    OK(cfy_manager_get_node_changes(manager, &changes));
    CHECK(changes.count == 1);
    CHECK(CFY_AT(cfy_node_change, changes, 0)->properties == CFY_PROPERTY_POSITION);
    OK(cfy_manager_get_nodes(manager, id, &nodes));
    CHECK(CFY_AT(cfy_node_pose, nodes, 5)->position.x == 35);
    FAILS(cfy_manager_play_nested(manager, id, 1, &flash), CFY_ERROR_ARGUMENT, "nests no timeline");
}

static void a_weapon_hangs_on_a_bone(cfy_manager* manager, const cfy_animation* puppet) {
    const cfy_vec2 position = {1000, 0};
    cfy_instance id;
    cfy_play punch;
    cfy_affine arm;
    OK(cfy_manager_spawn(manager, puppet, &id));
    OK(cfy_manager_set_positions(manager, &id, &position, 1));
    OK(cfy_play_init(&punch, sizeof punch));
    punch.action = "punch";
    punch.blend_in = 0;
    OK(cfy_manager_play_with(manager, id, &punch, NULL));
    OK(cfy_manager_advance(manager, 100 * MS));
    OK(cfy_manager_get_node_transform(manager, id, node_called(puppet, "arm"), &arm));
    CHECK(arm.a == 2);
    CHECK(arm.tx == 1000 + 50 + 2 * 27);
    CHECK(arm.ty == 20);
}

void test_trees(void) {
    cfy_animation *hero = load_fixture("hero.csb"), *puppet = load_fixture("puppet.ExportJson");
    cfy_manager* manager;
    OK(cfy_manager_create(&manager));
    a_scene_tells_what_it_is_made_of(hero);
    a_pose_follows_the_hosts_clock(hero);
    a_nested_file_is_played_by_hand(manager, hero);
    a_weapon_hangs_on_a_bone(manager, puppet);
    cfy_manager_destroy(manager);
    cfy_animation_destroy(hero);
    cfy_animation_destroy(puppet);
}
