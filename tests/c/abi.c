/* The conventions at the top of celfray.h. */
#include <math.h>

#include "check.h"

static void mistakes_are_errors_that_change_nothing(cfy_manager* manager, const cfy_animation* hero) {
    cfy_instance id, gone, untouched = 7;
    uint64_t before, after;
    cfy_play play;
    OK(cfy_manager_spawn(manager, hero, &gone));
    OK(cfy_manager_despawn(manager, gone));
    OK(cfy_manager_spawn(manager, hero, &id));
    OK(cfy_manager_play(manager, id, NULL));
    OK(cfy_manager_get_hash(manager, &before));

    FAILS(cfy_manager_spawn(NULL, hero, &untouched), CFY_ERROR_NULL, "`manager` is null");
    FAILS(cfy_manager_spawn(manager, NULL, &untouched), CFY_ERROR_NULL, "`animation` is null");
    FAILS(cfy_manager_spawn(manager, hero, NULL), CFY_ERROR_NULL, "`instance` is null");
    FAILS(cfy_manager_stop(manager, gone), CFY_ERROR_STALE_ID, "stale");
    FAILS(cfy_manager_stop(manager, 0), CFY_ERROR_STALE_ID, "stale");
    FAILS(cfy_manager_play(manager, id, "atack"), CFY_ERROR_NOT_FOUND, "`attack`");
    FAILS(cfy_manager_set_speed(manager, id, NAN), CFY_ERROR_ARGUMENT, "NaN");
    FAILS(cfy_manager_advance(manager, -1), CFY_ERROR_ARGUMENT, "a step");
    FAILS(cfy_manager_set_group(manager, id, 256), CFY_ERROR_ARGUMENT, "0 to 255");
    FAILS(cfy_manager_set_positions(manager, (cfy_instance[]){id, gone}, (cfy_vec2[]){{1, 1}, {2, 2}}, 2),
          CFY_ERROR_STALE_ID, "stale");
    OK(cfy_play_init(&play, sizeof play));
    play.direction = 9;
    FAILS(cfy_manager_play_with(manager, id, &play, NULL), CFY_ERROR_ARGUMENT, "unknown value 9");
    memset(&play, 0, sizeof play);
    FAILS(cfy_manager_play_with(manager, id, &play, NULL), CFY_ERROR_ARGUMENT, "_init");

    OK(cfy_manager_get_hash(manager, &after));
    CHECK(before == after);
    CHECK(untouched == 7);
    CHECK(!cfy_manager_contains(manager, gone));
}

static void structs_may_be_older_or_newer_than_the_library(cfy_manager* manager, const cfy_animation* hero) {
    cfy_instance id;
    cfy_play old;
    OK(cfy_manager_spawn(manager, hero, &id));
    memset(&old, 0x55, sizeof old);
    OK(cfy_play_init(&old, offsetof(cfy_play, start)));
    old.action = "attack";
    CHECK(old.loops == 0x55555555);
    OK(cfy_manager_play_with(manager, id, &old, NULL));

    struct {
        cfy_state known;
        uint64_t newer;
    } state;
    state.newer = 1;
    OK(cfy_manager_get_state(manager, id, &state.known, sizeof state));
    CHECK(state.known.action == 1);
    CHECK(state.known.loops == 1);
    CHECK(state.newer == 0);
    FAILS(cfy_manager_get_state(manager, id, &state.known, sizeof(void*)), CFY_ERROR_ARGUMENT, "not the size");
}

void test_abi(void) {
    cfy_library* library = fixture_library(false);
    cfy_animation* hero;
    cfy_manager* manager;
    cfy_time time;
    CHECK(cfy_abi_version() >= CFY_ABI_VERSION);
    CHECK(strchr(cfy_version(), '.'));
    OK(cfy_time_from_seconds(1.0f / 60, &time));
    CHECK(time * 60 == CFY_SECOND);
    OK(cfy_library_load(library, "hero.xml", &hero));
    OK(cfy_manager_create(&manager));
    mistakes_are_errors_that_change_nothing(manager, hero);
    structs_may_be_older_or_newer_than_the_library(manager, hero);

    /* Owners go in any order. */
    cfy_library_destroy(library);
    cfy_animation_destroy(hero);
    OK(cfy_manager_advance(manager, CFY_SECOND));
    cfy_manager_destroy(manager);
    cfy_manager_destroy(NULL);
}
