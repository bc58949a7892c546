// A unit that the engine's Spine runtime draws.
#include <celfray/cocos2dx/spine.hpp>

#include "stage.hpp"

using namespace stage;

namespace {

// Its one bone moves 100 to the right in a second.
spine::SkeletonAnimation* slider() {
    write("slider.json", R"({"skeleton": {"hash": "0", "spine": "3.6.0"},
        "bones": [{"name": "root"}], "events": {"hit": {}},
        "animations": {
          "attack": {"bones": {"root": {"translate": [{"time": 0, "x": 0, "y": 0}, {"time": 1, "x": 100, "y": 0}]}},
                     "events": [{"time": 0.25, "name": "hit", "string": "heavy"}]},
          "victory": {"bones": {"root": {"translate": [{"time": 0, "x": 0, "y": 0}, {"time": 1, "x": 0, "y": 50}]}}}}})");
    write("slider.atlas", "\nart.png\nsize: 128,128\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n");
    return spine::SkeletonAnimation::createWithJsonFile("slider.json", "slider.atlas");
}

celfray::Clip clipNamed(const char* name) {
    celfray::Clip clip;
    clip.name = name;
    return clip;
}

}  // namespace

TEST_CASE_FIXTURE(Fresh, "a Spine skeleton shows the time that it is posed at and nothing else") {
    spine::SkeletonAnimation* skeleton = add(slider());
    celfray::SpinePosable posable(skeleton);
    for (const double seconds : {0.5, 0.75, 0.25}) {
        posable.pose(clipNamed("attack"), seconds);
        tick(0.1f);
        CHECK(skeleton->findBone("root")->x == doctest::Approx(100 * seconds));
    }
    CHECK_FALSE(posable.isPlayedByGame());
    skeleton->setAnimation(0, "victory", false);
    CHECK(posable.isPlayedByGame());
    tick(0.5f);
    CHECK(skeleton->findBone("root")->y == doctest::Approx(25));
}

TEST_CASE_FIXTURE(Fresh, "the events of a Spine skeleton are its markers") {
    const celfray::ClipMarkers found = celfray::SpinePosable(slider()).getMarkers(clipNamed("attack"));
    REQUIRE_EQ(found.markers.size(), 1);
    CHECK_EQ(found.markers[0].seconds, 0.25);
    CHECK_EQ(found.markers[0].name, "hit");
    CHECK_EQ(found.markers[0].payload, "heavy");
}
