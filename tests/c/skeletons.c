/* Skeletons, fades and layers. The crane's cab rests at (0, 10); "drive" moves it right by 100 a second, and "lift" up
 * by 50. */
#include "check.h"

static bool is_at(cfy_manager* manager, cfy_instance crane, const char* bone, float x, float y) {
    uint32_t node;
    cfy_affine at;
    OK(cfy_manager_find_node(manager, crane, bone, &node));
    OK(cfy_manager_get_node_transform(manager, crane, node, &at));
    return (at.tx - x) * (at.tx - x) + (at.ty - y) * (at.ty - y) < 1e-4f;
}

static void it_names_its_skins_and_iks(const cfy_animation* animation) {
    cfy_animation_info info;
    const char* name;
    OK(cfy_animation_get_info(animation, &info, sizeof info));
    CHECK(info.kind == CFY_KIND_SKELETON && info.skin_count == 2 && info.ik_count == 1);
    OK(cfy_animation_get_skin(animation, 1, &name));
    SAME(name, "night");
    OK(cfy_animation_get_ik(animation, 0, &name));
    SAME(name, "reach");
    FAILS(cfy_animation_get_ik(animation, 1, &name), CFY_ERROR_ARGUMENT, "IK 1");
}

static void it_fades_and_has_layers(cfy_manager* manager, cfy_instance crane) {
    cfy_play play;
    cfy_array events;
    uint32_t goal, action;
    OK(cfy_manager_play(manager, crane, "drive"));
    OK(cfy_play_init(&play, sizeof play));
    play.action = "lift";
    play.fade = 800 * MS;
    OK(cfy_manager_play_with(manager, crane, &play, NULL));
    OK(cfy_manager_advance(manager, 400 * MS));
    CHECK(is_at(manager, crane, "cab", 20, 20));

    OK(cfy_manager_pose(manager, crane, "drive", 0));
    OK(cfy_manager_find_node(manager, crane, "goal", &goal));
    OK(cfy_manager_set_layer_mask(manager, crane, 2, &goal, 1));
    OK(cfy_manager_set_layer_weight(manager, crane, 2, 0.5f));
    OK(cfy_manager_play_layer(manager, crane, 2, &play));
    OK(cfy_manager_advance(manager, 1000 * MS));
    CHECK(is_at(manager, crane, "cab", 0, 10) && is_at(manager, crane, "goal", 35, 35));
    OK(cfy_manager_get_events(manager, &events));
    CHECK(CFY_AT(cfy_event, events, events.count - 1)->layer == 2);
    OK(cfy_manager_get_layer(manager, crane, 2, &action, NULL));
    CHECK(action == 1);
    OK(cfy_manager_stop_layer(manager, crane, 2, 0));
    CHECK(is_at(manager, crane, "goal", 70, 0));
    FAILS(cfy_manager_play_layer(manager, crane, 258, &play), CFY_ERROR_ARGUMENT, "layer 258");
}

static void it_aims_and_lends_its_slots(cfy_manager* manager, cfy_instance crane) {
    const cfy_vec2 target = {50, 0};
    const cfy_slot* flag;
    cfy_array slots;
    OK(cfy_manager_set_ik_target(manager, crane, "reach", &target));
    CHECK(is_at(manager, crane, "lower", 18, 24));
    OK(cfy_manager_set_ik_target(manager, crane, "reach", NULL));
    CHECK(is_at(manager, crane, "lower", 30, 0));
    OK(cfy_manager_choose_skin(manager, crane, "night"));
    FAILS(cfy_manager_choose_skin(manager, crane, "nigth"), CFY_ERROR_NOT_FOUND, "`night`");
    OK(cfy_manager_get_slots(manager, crane, &slots));
    flag = CFY_AT(cfy_slot, slots, 1);
    SAME(flag->display, "red");
    CHECK(flag->triangles.count == 3 && CFY_AT(cfy_vec2, flag->vertices, 1)->x > 9.99f);
}

void test_skeletons(void) {
    cfy_animation* animation = load_fixture("crane_ske.json");
    cfy_manager* manager;
    cfy_instance crane;
    OK(cfy_manager_create(&manager));
    OK(cfy_manager_spawn(manager, animation, &crane));
    it_names_its_skins_and_iks(animation);
    it_fades_and_has_layers(manager, crane);
    it_aims_and_lends_its_slots(manager, crane);
    cfy_manager_destroy(manager);
    cfy_animation_destroy(animation);
}
