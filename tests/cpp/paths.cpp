// Paths are UTF-8 on every platform, whatever Windows' code page is. tests/CMakeLists.txt makes the folder.
#include <doctest/doctest.h>

#include <algorithm>
#include <celfray.hpp>

TEST_CASE("a path that is not ASCII loads, with the files that it names") {
    celfray::Library library;
    const celfray::Result<celfray::Animation> plane = library.load("资源 é/swarm/red.xml");
    REQUIRE_EQ(plane.message(), "");
    std::string texture = plane->sprite(0)->texture;
    std::replace(texture.begin(), texture.end(), '\\', '/');
    CHECK_EQ(texture.substr(texture.find("资源")), "资源 é/swarm/red.png");
    CHECK_EQ(celfray::Content::load("资源 é/内容.json").code(), CFY_ERROR_MALFORMED);
    CHECK_EQ(library.load("资源 é/没有.xml").message().find("资源 é/没有.xml: "), 0);
}
