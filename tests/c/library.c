/* Loading, building, looking up and reloading. */
#include "check.h"

static void bad_files_are_named_and_lose_nothing(cfy_library* library) {
    cfy_sprite sprite;
    cfy_array list;
    OK(cfy_library_load(library, "hero.xml", NULL));
    FAILS(cfy_library_load(library, "absent.plist", NULL), CFY_ERROR_IO, "absent.plist: cannot read it");
    FAILS(cfy_library_load(library, "broken.plist", NULL), CFY_ERROR_MALFORMED, "broken.plist:3: ");
    FAILS(cfy_library_load(library, "typo.xml", NULL), CFY_ERROR_NOT_FOUND, "typo.xml:2: ");
    CHECK(strstr(cfy_last_error(), "`f1.png`") != NULL);
    FAILS(cfy_library_load_bytes(library, "a.json", "{}", 2, NULL), CFY_ERROR_NOT_ANIMATION, "a.json");

    OK(cfy_library_find_sprite(library, NULL, "f2.png", &sprite, sizeof sprite));
    CHECK(sprite.rect.x == 40);
    CHECK(sprite.offset.x == -6);
    CHECK(sprite.source_size.y == 48);
    OK(cfy_library_get_sprites(library, "sheet.plist", &list));
    CHECK(list.count == 3);
    OK(cfy_library_get_textures(library, "hero.xml", &list));
    SAME(*CFY_AT(const char*, list, 0), "sheet.png");
}

static void code_builds_every_kind_of_frame(cfy_library* library) {
    cfy_builder* builder;
    cfy_animation *built, *found, *clone;
    uint32_t index;
    OK(cfy_builder_create("built", &builder));
    OK(cfy_builder_add_pattern(builder, "run", "f%d.png", 4, 1, true));
    OK(cfy_builder_add_frame(builder, "run", "lent.png"));
    OK(cfy_builder_add_image(builder, "run", "strip.png", &(cfy_rect){5, 6, 7, 8}));
    OK(cfy_builder_set_duration(builder, "run", 4, 250 * MS));
    OK(cfy_builder_add_marker(builder, "run", 4, "step", "left"));
    OK(cfy_builder_add_box(builder, "run", 4, "foot", (cfy_rect){1, 2, 3, 4}));
    OK(cfy_builder_add_part(builder, "run", 4, "f0.png", (cfy_vec2){9, 0}, 0, true, false));
    OK(cfy_builder_add_grid(builder, "still", "strip.png", 6, 3, 0));
    FAILS(cfy_builder_add_marker(builder, "run", 99, "late", NULL), CFY_ERROR_ARGUMENT, "no frame 99");
    OK(cfy_library_define(library, builder, &built));
    cfy_builder_destroy(builder);

    cfy_action_info action;
    cfy_frame_info frame;
    cfy_sprite sprite;
    cfy_marker marker;
    cfy_box box;
    cfy_part part;
    OK(cfy_animation_get_action(built, 0, &action, sizeof action));
    CHECK(action.frame_count == 4);
    CHECK(action.duration == 500 * MS);
    CHECK(action.loops == CFY_FOREVER);
    OK(cfy_animation_get_frame(built, 0, 2, &frame, sizeof frame));
    OK(cfy_animation_get_sprite(built, frame.sprite, &sprite, sizeof sprite));
    SAME(sprite.texture, "host.png");
    OK(cfy_animation_get_marker(built, 0, 2, 0, &marker, sizeof marker));
    OK(cfy_animation_get_box(built, 0, 2, 0, &box, sizeof box));
    OK(cfy_animation_get_part(built, 0, 2, 0, &part, sizeof part));
    CHECK(!strcmp(marker.payload, "left"));
    CHECK(box.rect.height == 4);
    CHECK(part.transform.tx == 9);
    CHECK(part.transform.a == -1);
    OK(cfy_animation_find_action(built, "still", &index));
    OK(cfy_animation_get_frame(built, index, 4, &frame, sizeof frame));
    OK(cfy_animation_get_sprite(built, frame.sprite, &sprite, sizeof sprite));
    CHECK(sprite.rect.x == 40);
    CHECK(sprite.rect.y == 20);
    CHECK(sprite.rect.width == 40);

    cfy_animation_info ours, theirs;
    OK(cfy_library_find_action(library, "still", &found, NULL));
    OK(cfy_animation_clone(built, &clone));
    OK(cfy_animation_get_info(found, &ours, sizeof ours));
    OK(cfy_animation_get_info(clone, &theirs, sizeof theirs));
    CHECK(ours.identity == theirs.identity);
    CHECK(ours.action_count == 2);
    OK(cfy_library_unload(library, "built"));
    FAILS(cfy_library_get_animation(library, "built", &found), CFY_ERROR_NOT_FOUND, "built");
    cfy_animation_destroy(built);
    cfy_animation_destroy(found);
    cfy_animation_destroy(clone);
}

static void a_reload_keeps_action_and_time(cfy_library* library) {
    const char* edit =
        "<a n='hero' fps='20'><action n='attack'><frame n='f0.png'/><frame n='f1.png'/><frame "
        "n='f2.png'/></action></a>";
    cfy_animation* hero;
    cfy_manager* manager;
    cfy_instance id;
    cfy_state state;
    bool changed;
    OK(cfy_library_get_animation(library, "hero.xml", &hero));
    OK(cfy_manager_create(&manager));
    OK(cfy_manager_spawn(manager, hero, &id));
    OK(cfy_manager_play(manager, id, "attack"));
    OK(cfy_manager_advance(manager, 120 * MS));
    OK(cfy_library_reload(library, "hero.xml", &changed));
    CHECK(!changed);
    FAILS(cfy_library_reload_bytes(library, "hero.xml", edit, 40, NULL), CFY_ERROR_MALFORMED, "hero.xml:1: ");
    OK(cfy_library_reload_bytes(library, "hero.xml", edit, strlen(edit), &changed));
    OK(cfy_manager_advance(manager, 0));
    OK(cfy_manager_get_state(manager, id, &state, sizeof state));
    CHECK(changed);
    CHECK(state.action == 0);
    CHECK(state.frame == 2);
    CHECK(state.time == 120 * MS);
    cfy_manager_destroy(manager);
    cfy_animation_destroy(hero);
}

static cfy_completion next_completion(cfy_library* library) {
    cfy_completion completion;
    while (cfy_library_poll(library, &completion, sizeof completion) == CFY_OK && completion.request == 0) {
    }
    return completion;
}

static void requests_complete_in_order(bool use_thread) {
    const char* twin =
        "<TextureAtlas imagePath='b.png'><SubTexture name='f0.png' x='0' y='0' width='1' height='1'/></TextureAtlas>";
    cfy_library* library = fixture_library(use_thread);
    cfy_request first, cancelled, broken, given;
    uint32_t done, total;
    OK(cfy_library_request(library, "hero.xml", &first));
    OK(cfy_library_request(library, "hero.xml", &cancelled));
    OK(cfy_library_request(library, "broken.plist", &broken));
    OK(cfy_library_request_bytes(library, "twin.xml", twin, strlen(twin), &given));
    OK(cfy_library_cancel(library, cancelled));
    CHECK(next_completion(library).request == first);
    OK(cfy_library_get_progress(library, &done, &total));
    CHECK(done == 1);
    CHECK(total == 3);
    const cfy_completion failed = next_completion(library);
    CHECK(failed.request == broken);
    CHECK(failed.status == CFY_ERROR_MALFORMED);
    CHECK(strstr(failed.message, "broken.plist:3"));
    CHECK(next_completion(library).request == given);

    cfy_sprite sprite;
    cfy_array warnings;
    OK(cfy_library_find_sprite(library, NULL, "f0.png", &sprite, sizeof sprite));
    OK(cfy_library_take_warnings(library, &warnings));
    CHECK(warnings.count == 1);
    CHECK(strstr(*CFY_AT(const char*, warnings, 0), "`sheet.plist` and `twin.xml`"));
    cfy_library_destroy(library);
}

void test_library(void) {
    cfy_library* library = fixture_library(false);
    bad_files_are_named_and_lose_nothing(library);
    code_builds_every_kind_of_frame(library);
    a_reload_keeps_action_and_time(library);
    cfy_library_destroy(library);
    requests_complete_in_order(false);
    requests_complete_in_order(true);
}
