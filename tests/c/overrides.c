/* Changes to one instance's nodes. */
#include "check.h"

static float x_of(const cfy_manager* manager, cfy_instance instance, uint32_t node) {
    cfy_affine transform;
    OK(cfy_manager_get_node_transform(manager, instance, node, &transform));
    return transform.tx;
}

/* The puppet's hip stands at 10 and doubles what hangs on it; its arm is at 15. */
static void a_bone_is_moved_on_one_instance(cfy_manager* manager, cfy_instance one, cfy_instance other) {
    cfy_override changes;
    uint32_t arm;
    OK(cfy_manager_find_node(manager, one, "arm", &arm));
    OK(cfy_override_init(&changes, sizeof changes));
    changes.position.x = 5;
    OK(cfy_manager_set_override(manager, one, arm, &changes));
    CHECK(x_of(manager, one, arm) == 50);
    CHECK(x_of(manager, other, arm) == 40);
    OK(cfy_manager_set_override(manager, one, arm, NULL));
    CHECK(x_of(manager, one, arm) == 40);
    changes.show = 99;
    FAILS(cfy_manager_set_override(manager, one, arm, &changes), CFY_ERROR_ARGUMENT, "show");
    FAILS(cfy_manager_find_node(manager, one, "arn", &arm), CFY_ERROR_NOT_FOUND, "`arm`");
}

static void bones_are_added_and_carry_instances(cfy_manager* manager, cfy_instance one, cfy_instance other) {
    uint32_t hip, arm, grip, node;
    cfy_instance host;
    OK(cfy_manager_find_node(manager, one, "hip", &hip));
    OK(cfy_manager_find_node(manager, one, "arm", &arm));
    OK(cfy_manager_add_node(manager, one, "grip", arm, &grip));
    CHECK(x_of(manager, one, grip) == 40);
    OK(cfy_manager_set_parent(manager, one, grip, hip));
    CHECK(x_of(manager, one, grip) == 10);
    OK(cfy_manager_attach(manager, other, one, grip));
    OK(cfy_manager_get_host(manager, other, &host, &node));
    CHECK(host == one && node == grip);
    CHECK(x_of(manager, other, hip) == 30);
    OK(cfy_manager_detach(manager, other));
    CHECK(x_of(manager, other, hip) == 10);
    OK(cfy_manager_clear_overrides(manager, one));
    FAILS(cfy_manager_find_node(manager, one, "grip", &node), CFY_ERROR_NOT_FOUND, "grip");
}

void test_overrides(void) {
    cfy_animation* puppet = load_fixture("puppet.ExportJson");
    cfy_manager* manager;
    cfy_instance one, other;
    OK(cfy_manager_create(&manager));
    OK(cfy_manager_spawn(manager, puppet, &one));
    OK(cfy_manager_spawn(manager, puppet, &other));
    a_bone_is_moved_on_one_instance(manager, one, other);
    bones_are_added_and_carry_instances(manager, one, other);
    cfy_manager_destroy(manager);
    cfy_animation_destroy(puppet);
}
