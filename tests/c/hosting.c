/* What a host needs to keep the library in step with its own files and pictures. */
#include "check.h"

static cfy_manager* manager_with(const cfy_animation* animation, cfy_instance* id) {
    const cfy_vec2 origin = {0, 0};
    cfy_manager* manager;
    OK(cfy_manager_create(&manager));
    OK(cfy_manager_spawn(manager, animation, id));
    OK(cfy_manager_set_positions(manager, id, &origin, 1));
    return manager;
}

static void an_expired_file_is_found_again(cfy_library* library, const cfy_animation* hero) {
    cfy_animation* again;
    cfy_animation_info before, after;
    cfy_array files;
    OK(cfy_library_expire(library));
    OK(cfy_library_refresh(library, "hero.xml", &again));
    OK(cfy_animation_get_info(hero, &before, sizeof before));
    OK(cfy_animation_get_info(again, &after, sizeof after));
    CHECK(before.identity == after.identity);
    cfy_animation_destroy(again);
    FAILS(cfy_library_refresh(library, "typo.xml", &again), CFY_ERROR_NOT_FOUND, "not loaded");
    OK(cfy_library_get_files(library, "hero.xml", &files));
    CHECK(files.count == 2);
    SAME(*CFY_AT(const char*, files, 1), "sheet.plist");
    OK(cfy_library_wait_for_reader(library));
}

static void a_sprite_says_how_its_texture_was_asked_for(const cfy_animation* hero) {
    cfy_sprite sprite;
    OK(cfy_animation_get_sprite(hero, 0, &sprite, sizeof sprite));
    CHECK(sprite.origin == CFY_ORIGIN_SHEET);
    SAME(sprite.sheet, "sheet.plist");
    SAME(sprite.image, "sheet.png");
    CHECK(sprite.pixel_format == NULL);
}

static void an_image_is_measured_by_its_header(void) {
    static const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x05\0\0\0\x03\x08\x06\0\0\0";
    cfy_vec2 size;
    OK(cfy_measure_image(png, sizeof png - 1, &size));
    CHECK(size.x == 5);
    FAILS(cfy_measure_image("no image at all", 15, &size), CFY_ERROR_MALFORMED, "png");
}

static void the_host_may_replace_sprites_and_cull(const cfy_animation* hero) {
    cfy_instance id;
    cfy_manager* manager = manager_with(hero, &id);
    cfy_array sets;
    cfy_animation* played;
    cfy_sprite skin;
    const cfy_sprite* skins[] = {&skin, &skin, &skin};
    cfy_rect box;
    cfy_draw_options options;
    cfy_draw_list list;
    OK(cfy_manager_get_sprite_sets(manager, &sets));
    const uint64_t set = CFY_AT(cfy_sprite_set, sets, 0)->id;
    OK(cfy_manager_get_sprite_set_animation(manager, set, &played));
    cfy_animation_destroy(played);

    OK(cfy_sprite_init(&skin, sizeof skin));
    skin.texture = "skin";
    skin.texture_size = skin.source_size = (cfy_vec2){8, 8};
    skin.rect = (cfy_rect){0, 0, 4, 4};
    FAILS(cfy_manager_replace_sprites(manager, set, skins, 2), CFY_ERROR_ARGUMENT, "3 sprites");
    OK(cfy_manager_replace_sprites(manager, set, skins, 3));
    OK(cfy_manager_get_untrimmed_bounds(manager, id, &box));
    CHECK(box.width == 8);

    OK(cfy_draw_options_init(&options, sizeof options));
    options.culls = 1;
    for (int x = 1; x <= 3; x += 2) {
        options.cull = (cfy_rect){(float)x, 0, 10, 10};
        OK(cfy_manager_draw(manager, &options, &list, sizeof list));
        CHECK(list.vertex_count == (x == 1 ? 4u : 0u));
    }

    OK(cfy_manager_close_sprite_set(manager, set));
    OK(cfy_manager_spawn(manager, hero, &id));
    OK(cfy_manager_get_sprite_sets(manager, &sets));
    CHECK(sets.count == 2);
    FAILS(cfy_manager_close_sprite_set(manager, 99), CFY_ERROR_NOT_FOUND, "99");
    cfy_manager_destroy(manager);
}

static void a_tree_can_do_as_the_engines_does(cfy_library* library) {
    cfy_animation *scene, *puppet;
    cfy_pose* pose;
    cfy_sample sample;
    cfy_instance id;
    cfy_draw_options options;
    cfy_draw_list list;
    OK(cfy_library_load(library, FIXTURES "/hero.csb", &scene));
    OK(cfy_pose_create(scene, &pose));
    OK(cfy_pose_move_timeline(pose, 7, 8, CFY_MOVE_HAS_SOUGHT, &sample, sizeof sample));
    CHECK(sample.changed[1] == (CFY_PROPERTY_POSITION | CFY_PROPERTY_SCALE));
    CHECK(CFY_AT(cfy_cue, sample.cues, 0)->frame == 8);
    FAILS(cfy_pose_move_timeline(pose, 7, 8, 4, &sample, sizeof sample), CFY_ERROR_ARGUMENT, "`how`");
    cfy_pose_destroy(pose);
    cfy_animation_destroy(scene);

    OK(cfy_library_load(library, FIXTURES "/puppet.ExportJson", &puppet));
    cfy_manager* manager = manager_with(puppet, &id);
    OK(cfy_manager_set_armature_quirks(manager, id, CFY_QUIRK_KEEPS_UNDRIVEN_BONES));
    FAILS(cfy_manager_set_armature_quirks(manager, id, 8), CFY_ERROR_ARGUMENT, "`quirks`");
    OK(cfy_draw_options_init(&options, sizeof options));
    options.lists_nodes = 1;
    OK(cfy_manager_draw(manager, &options, &list, sizeof list));
    CHECK(list.nodes.count == 6);
    CHECK(CFY_AT(cfy_drawn_node, list.nodes, 5)->instance == id);
    cfy_manager_destroy(manager);
    cfy_animation_destroy(puppet);
}

void test_hosting(void) {
    cfy_library* library = fixture_library(true);
    cfy_animation* hero;
    OK(cfy_library_load(library, "hero.xml", &hero));
    an_expired_file_is_found_again(library, hero);
    a_sprite_says_how_its_texture_was_asked_for(hero);
    an_image_is_measured_by_its_header();
    the_host_may_replace_sprites_and_cull(hero);
    cfy_animation_destroy(hero);
    cfy_library_destroy(library);

    OK(cfy_library_create(NULL, &library));
    a_tree_can_do_as_the_engines_does(library);
    cfy_library_destroy(library);
}
