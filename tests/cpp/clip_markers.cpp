// The markers of a battle's clips.
#include <celfray.hpp>

#include <doctest/doctest.h>

namespace {

celfray::ClipMarkers walk(int loops) {
    celfray::Library library;
    const std::string xml =
        "<animation><action name='all' fps='10'><frame name='a.png' rect='0 0 1 1'/>"
        "<frame name='a.png' rect='0 0 1 1'><marker name='left'/></frame>"
        "<frame name='a.png' rect='0 0 1 1'><marker name='right'/></frame></action></animation>";
    celfray::Clip clip;
    clip.firstFrame = 1;
    clip.lastFrame = 2;
    clip.loops = loops;
    return celfray::markersOf(*library.load("walk.xml", xml), clip);
}

}  // namespace

TEST_CASE("a cursor passes each marker of a looping range once") {
    celfray::MarkerCursor cursor(walk(1));
    std::string heard;
    const auto hear = [&](const celfray::TimedMarker& marker) { heard += marker.name[0]; };
    for (const double seconds : {0.0, 0.05, 0.05, 0.3}) cursor.passTo(seconds, hear);
    CHECK_EQ(heard, "lrlr");
    cursor.endAt(0.4, hear);
    CHECK_EQ(heard, "lrlr");
}

TEST_CASE("a range that plays once has its markers once") {
    int count = 0;
    celfray::MarkerCursor(walk(0)).passTo(9, [&](const celfray::TimedMarker&) { ++count; });
    CHECK_EQ(count, 2);
}
