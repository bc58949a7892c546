// Engine sprites, managed nodes and the batch node must come out as the same pixels.
#include "stage.hpp"

using namespace stage;

static const char* const SHAPES[] = {"trimmed", "rotated", "anchored", "mesh"};

// Every shape upright, flipped, turned and tinted, and added to the backdrop.
template <class Show>
static std::vector<unsigned char> sheetOf(const std::string& name, Show show) {
    for (int cell = 0; cell < 16; ++cell) {
        celfray::Placement placement;
        const int row = cell / 4;
        placement.position = {32.0f + cell % 4 * 64, 32.0f + row * 64};
        placement.flip_x = row == 1 || row == 2;
        placement.flip_y = row == 2;
        if (row == 2) {
            placement.rotation = 30;
            placement.scale = {1.25f, 1.5f};
            placement.tint = {255, 160, 90, 180};
        }
        if (row == 3) placement.blend = CFY_BLEND_ADD;
        show(SHAPES[cell % 4], placement);
    }
    scene()->addChild(cc::LayerColor::create(cc::Color4B(60, 60, 60, 255)), -1);
    const std::vector<unsigned char> pixels = screenshot(name);
    scene()->removeAllChildren();
    return pixels;
}

static void place(cc::Sprite* sprite, const cfy_placement& placement) {
    add(sprite)->setPosition(placement.position.x, placement.position.y);
    sprite->setScale(placement.scale.x, placement.scale.y);
    sprite->setRotation(placement.rotation);
    sprite->setFlippedX(placement.flip_x);
    sprite->setFlippedY(placement.flip_y);
    sprite->setColor(cc::Color3B(placement.tint.r, placement.tint.g, placement.tint.b));
    sprite->setOpacity(placement.tint.a);
    if (placement.blend == CFY_BLEND_ADD)
        sprite->setBlendFunc({sprite->getBlendFunc().src, cc::BlendFunc::ADDITIVE.dst});
}

static void compareLevels(const std::string& name, bool framesFromEngine) {
    cc::SpriteFrameCache::getInstance()->addSpriteFramesWithFile("shapes.plist");
    celfray::Assets* assets = celfray::Assets::getInstance();
    REQUIRE((framesFromEngine || assets->load("shapes.plist")));
    for (const char* shape : SHAPES) REQUIRE(assets->define(celfray::Builder(shape).frame("still", shape)));

    const auto empty = sheetOf(name + "-empty", [](const char*, const cfy_placement&) {});
    const auto sprites = sheetOf(name + "-sprites", [](const char* shape, const cfy_placement& at) {
        place(cc::Sprite::createWithSpriteFrameName(shape), at);
    });
    const auto managed = sheetOf(name + "-managed", [](const char* shape, const cfy_placement& at) {
        place(celfray::FrameAnimation::create(shape), at);
    });
    celfray::BatchNode* node = add(celfray::BatchNode::create());
    const auto batched = sheetOf(name + "-batched", [&](const char* shape, const cfy_placement& at) {
        REQUIRE(node->manager().place(node->add(shape, cc::Vec2::ZERO), at));
    });
    // A long list takes another way to the renderer. These come first, and lie off the screen.
    node = add(celfray::BatchNode::create());
    for (int filler = 0; filler < 17000; ++filler) node->add(SHAPES[0], cc::Vec2(-100, -100));
    const auto crowded = sheetOf(name + "-crowded", [&](const char* shape, const cfy_placement& at) {
        REQUIRE(node->manager().place(node->add(shape, cc::Vec2::ZERO), at));
    });
    CHECK_EQ(differences(sprites, crowded), 0);
    REQUIRE(differences(sprites, empty) > 1500);
    CHECK_EQ(differences(sprites, managed), 0);
    CHECK_EQ(differences(sprites, batched), 0);
}

TEST_CASE_FIXTURE(Fresh, "every level draws like a sprite") { compareLevels("plain", false); }

TEST_CASE_FIXTURE(Fresh, "also from the engine's frames") { compareLevels("cached", true); }

TEST_CASE_FIXTURE(Fresh, "also at a content scale") {
    cc::Director::getInstance()->setContentScaleFactor(2);
    compareLevels("scaled", false);
}

TEST_CASE_FIXTURE(Fresh, "also with straight alpha") {
    cc::TextureCache* textures = cc::Director::getInstance()->getTextureCache();
    textures->removeTextureForKey("art.png");
    // The engine calls every png premultiplied, so the texture is made from raw pixels.
    cc::Image png, raw;
    REQUIRE(png.initWithImageFile("art.png"));
    REQUIRE(raw.initWithRawData(png.getData(), png.getDataLen(), 128, 128, 8, false));
    textures->addImage(&raw, celfray::engine::resolve("art.png"));
    compareLevels("straight", false);
    REQUIRE(!textures->addImage("art.png")->hasPremultipliedAlpha());
    textures->removeTextureForKey("art.png");
}

TEST_CASE_FIXTURE(Fresh, "the batch node draws past the vertex limit") {
    REQUIRE(celfray::Assets::getInstance()->define(celfray::Builder("dot").image("a", "art.png", {8, 8, 1, 1})));
    const auto empty = screenshot("dots-none");
    celfray::BatchNode* node = add(celfray::BatchNode::create());
    const int count = 40000;
    for (int dot = 0; dot < count; ++dot) node->add("dot", cc::Vec2(dot % SIZE + 0.5f, dot / SIZE + 0.5f));
    CHECK_EQ(differences(screenshot("dots"), empty), count);
}

TEST_CASE_FIXTURE(Fresh, "composed frames draw alike in both levels") {
    REQUIRE(celfray::Assets::getInstance()->load("shapes.plist"));
    for (const char* shape : SHAPES) {
        REQUIRE(celfray::Assets::getInstance()->define(
            celfray::Builder(shape).frame("a", "trimmed").part("a", 0, shape, {6, -9}, 90, true)));
    }
    const auto managed = sheetOf("parts-managed", [](const char* shape, const cfy_placement& at) {
        place(celfray::FrameAnimation::create(shape), at);
    });
    celfray::BatchNode* node = add(celfray::BatchNode::create());
    const auto batched = sheetOf("parts-batched", [&](const char* shape, const cfy_placement& at) {
        node->manager().place(node->add(shape, cc::Vec2::ZERO), at);
    });
    // A part's angle goes through degrees here, which can move a turned edge across a pixel's centre.
    REQUIRE(differences(managed, batched) <= 4);
}
