// Cutting a draw list, and finding what a camera sees.
#include <celfray/detail/draw_ranges.hpp>

#include <doctest/doctest.h>

using celfray::detail::findVisibleArea;

TEST_CASE("a cut has only the vertices of its triangles") {
    std::vector<cfy_vertex> vertices(10);
    for (size_t index = 0; index < vertices.size(); ++index) vertices[index].x = static_cast<float>(index);
    // Three indices of another batch, then two quads.
    const uint16_t indices[] = {0, 1, 0, 3, 0, 2, 1, 2, 0, 7, 4, 6, 5, 6, 4};
    cfy_draw_list list = cfy_draw_list();
    list.vertices = vertices.data();
    list.indices = indices;
    const cfy_batch batch = {0, 1, 771, 2, 8, 3, 12};
    celfray::detail::Triangles triangles;
    triangles.cut(list, batch, 0, 99);
    CHECK_EQ(triangles.vertices.size(), 8);
    CHECK_EQ(triangles.indices.size(), 12);
    triangles.cut(list, batch, 9, 15);
    CHECK_EQ(triangles.vertices.size(), 4);
    CHECK_EQ(triangles.vertices[0].x, 6);
    REQUIRE(triangles.indices == std::vector<uint16_t>({3, 0, 2, 1, 2, 0}));
}

TEST_CASE("the visible area of a flat view is its window") {
    // 0 to 256 by 0 to 128, for a node that is doubled and stands at (64, 0).
    const float matrix[] = {1 / 64.f, 0, 0, 0, 0, 1 / 32.f, 0, 0, 0, 0, 1, 0, -0.5f, -1, 0, 1};
    cfy_rect area;
    REQUIRE(findVisibleArea(matrix, area));
    CHECK_EQ(area.x, -32);
    CHECK_EQ(area.y, 0);
    CHECK_EQ(area.width, 128);
    CHECK_EQ(area.height, 64);
}

TEST_CASE("a tilted plane is seen further where it recedes") {
    // w is 1 + y / 2.
    const float matrix[] = {1, 0, 0, 0, 0, 1, 0, 0.5f, 0, 0, 1, 0, 0, 0, 0, 1};
    cfy_rect area;
    REQUIRE(findVisibleArea(matrix, area));
    CHECK_EQ(area.width, 4);
    REQUIRE(std::fabs(area.y + area.height - 2) < 1e-5f);
}

TEST_CASE("nothing is culled when the horizon shows or the node is flat") {
    const float horizon[] = {1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1, 0, 0, 0, 0, 1};
    const float flat[] = {0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    cfy_rect area;
    REQUIRE(!findVisibleArea(horizon, area));
    REQUIRE(!findVisibleArea(flat, area));
}
