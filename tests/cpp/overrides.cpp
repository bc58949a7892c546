// Skins and overrides through the wrapper.
#include <celfray.hpp>

#include <doctest/doctest.h>

static std::string sheetOf(const std::string& image, const std::string& picture) {
    return "<TextureAtlas imagePath='" + image + "'><SubTexture name='" + picture +
           "' x='0' y='0' width='8' height='8'/></TextureAtlas>";
}

TEST_CASE("a named part is swapped and hidden") {
    celfray::Library library;
    library.load("plain.xml", sheetOf("plain.png", "sword"));
    const celfray::Animation knight = *library.load(
        "knight.xml",
        std::string("<a n='knight'><action n='idle'><frame><part name='sword' slot='weapon'/></frame></action></a>"));
    library.load("gold.xml", sheetOf("gold.png", "sword"));
    library.load("axes.xml", sheetOf("axes.png", "axe"));
    celfray::Manager manager;
    const cfy_instance id = *manager.spawn(knight);
    manager.place(id, celfray::Placement());
    const auto texture = [&]() -> std::string {
        for (uint32_t index = 0; index < manager.textures().size(); ++index)
            manager.describeTexture(index, cfy_vec2{8, 8}, true);
        const cfy_draw_list list = *manager.drawInstance(id, celfray::DrawOptions());
        const celfray::Range<cfy_batch> batches(list.batches);
        return batches.empty() ? "none" : manager.textures()[batches[0].texture].path;
    };
    CHECK_EQ(texture(), "plain.png");
    REQUIRE(manager.setSkin(id, *library.pictures("gold.xml")));
    CHECK_EQ(texture(), "gold.png");
    REQUIRE(manager.setOverride(id, "weapon", celfray::Override().from(*library.pictures("axe"), "axe")));
    CHECK_EQ(texture(), "axes.png");
    REQUIRE(manager.setOverride(id, "weapon", celfray::Override().hide()));
    CHECK_EQ(texture(), "none");
    CHECK_FALSE(manager.setOverride(id, "wepon", celfray::Override()));
    REQUIRE(manager.clearOverrides(id));
    CHECK_EQ(texture(), "plain.png");
}
