/* Files served through callbacks, as a game serves them from its pack. */
#include "check.h"

#define FRAME(name, x)                                      \
    "<key>" name "</key><dict><key>frame</key><string>{{" x \
    ",0},{20,10}}</string>"                                 \
    "<key>offset</key><string>{-6,3}</string><key>sourceSize</key><string>{64,48}</string></dict>"

static const char* const FILES[][2] = {
    {"sheet.plist",
     "<plist><dict><key>frames</key><dict>" FRAME("f0.png", "0") FRAME("f1.png", "20") FRAME(
         "f2.png", "40") "</dict><key>metadata</key><dict><key>format</key><integer>2</integer></dict></dict></plist>"},
    {"hero.xml",
     "<animation name='hero' fps='10'><atlas file='sheet.plist'/>"
     "<action name='idle'><frame name='f0.png'/><frame name='f1.png'/></action>"
     "<action name='attack' mode='once'><frame name='f0.png'/>"
     "<frame name='f1.png'><marker name='hit' payload='7'/><box name='blade' x='0' y='0' width='30' "
     "height='4'/></frame>"
     "<frame name='f2.png'/></action></animation>"},
    {"broken.plist", "<plist><dict>\n<key>frames</key>\n<dict></plist>"},
    {"typo.xml",
     "<animation name='a'><atlas file='sheet.plist'/>\n<action name='b'><frame name='f1.pgn'/></action></animation>"},
    {"strip.png", ""},
};

static const char* content_of(const char* path) {
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        if (strcmp(FILES[i][0], path) == 0) return FILES[i][1];
    }
    return NULL;
}

static bool resolve(void* user, const char* path, cfy_sink* sink) {
    (void)user;
    return content_of(path) && cfy_sink_write(sink, path, strlen(path)) == CFY_OK;
}

static bool read_file(void* user, const char* path, cfy_sink* sink) {
    (void)user;
    return cfy_sink_write(sink, content_of(path), strlen(content_of(path))) == CFY_OK;
}

static bool image_size(void* user, const char* path, cfy_vec2* size) {
    (void)user;
    (void)path;
    *size = (cfy_vec2){120, 40};
    return true;
}

static void lend_sprite(void* user, const char* key, cfy_sink* sink) {
    cfy_sprite sprite;
    (void)user;
    OK(cfy_sprite_init(&sprite, sizeof sprite));
    sprite.texture = "host.png";
    sprite.rect = (cfy_rect){1, 2, 3, 4};
    sprite.source_size = (cfy_vec2){3, 4};
    if (strcmp(key, "lent.png") == 0) OK(cfy_sink_sprite(sink, &sprite));
}

cfy_library* fixture_library(bool use_thread) {
    cfy_library_options options;
    cfy_library* library;
    OK(cfy_library_options_init(&options, sizeof options));
    options.use_thread = use_thread;
    options.resolve = resolve;
    options.read = read_file;
    options.image_size = image_size;
    options.sprite = lend_sprite;
    OK(cfy_library_create(&options, &library));
    return library;
}

cfy_animation* load_fixture(const char* path) {
    cfy_library_options options;
    cfy_library* library;
    cfy_animation* animation;
    OK(cfy_library_options_init(&options, sizeof options));
    options.root = FIXTURES;
    OK(cfy_library_create(&options, &library));
    OK(cfy_library_load(library, path, &animation));
    cfy_library_destroy(library);
    return animation;
}
