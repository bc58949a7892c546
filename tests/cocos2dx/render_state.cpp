// What a game sets on a node reaches all that the node draws.
#include "plain_art.hpp"
#if CELFRAY_ENGINE == 4
#include <renderer/backend/Device.h>
#endif

using namespace stage;
using celfray::FrameAnimation;

// Calls `test` with a centred node for each way in which Celfray itself draws the frame STEM0.
template <class Test>
static void onEachDrawer(const std::string& stem, Test test) {
    writeSheet("limbs.plist", stem + (stem == "etc" ? ".pkm" : ".png"), {"limb.png"});
    write("limb.ExportJson", R"({"armature_data": [{"name": "limb", "version": 1.6, "bone_data": [{"name": "b",
        "display_data": [{"name": "limb.png"}]}]}], "animation_data": [{"name": "limb"}], "config_file_path": ["limbs.plist"]})");
    const std::pair<const char*, std::function<cc::Node*()>> drawers[] = {
        {"a plain frame", [&] { return FrameAnimation::create(stem + ".xml"); }},
        {"a part", [&] { return FrameAnimation::create(stem + "_parts.xml"); }},
        {"a batch of 1", [&] { return batchOf(stem + "_parts.xml"); }},
        {"a long list",
         [&]() -> cc::Node* {
             // The others are on screen, so that they are not culled.
             celfray::BatchNode* batch = batchOf(stem + ".xml");
             for (int other = 0; other < 300; ++other) batch->add(stem + ".xml", cc::Vec2(0, 100));
             return batch;
         }},
        {"an armature", [] { return celfray::Armature::create("limb.ExportJson"); }}};
    for (const auto& drawer : drawers) {
        std::fprintf(stderr, "  %s\n", drawer.first);
        test(centred(drawer.second()));
        clear();
    }
}

TEST_CASE_FIXTURE(Fresh, "half transparency and opacity are as on a sprite") {
    writeSet("half", cc::Color4B(255, 255, 255, 128));
    onEachDrawer("half", [](cc::Node* node) {
        CHECK_EQ(colorAt(), "128 128 128");
        node->setOpacity(128);
        node->setColor(cc::Color3B(255, 0, 255));
        CHECK_EQ(colorAt(), "64 0 64");
    });
}

TEST_CASE_FIXTURE(Fresh, "a parents colour cascades") {
    writeSet("white", cc::Color4B::WHITE);
    scene()->setCascadeColorEnabled(true);
    scene()->setCascadeOpacityEnabled(true);
    onEachDrawer("white", [](cc::Node*) {
        scene()->setColor(cc::Color3B::GREEN);
        scene()->setOpacity(128);
        CHECK_EQ(colorAt(), "0 128 0");
    });
}

TEST_CASE_FIXTURE(Fresh, "a blend applies") {
    writeSet("red", RED);
    onEachDrawer("red", [](cc::Node* node) {
        scene()->addChild(cc::LayerColor::create(BLUE), -1);
        dynamic_cast<cc::BlendProtocol*>(node)->setBlendFunc(cc::BlendFunc::ADDITIVE);
        CHECK_EQ(colorAt(), "255 0 255");
    });
}

TEST_CASE_FIXTURE(Fresh, "a shader applies and can be taken off again") {
    writeSet("red", RED);
    setGrey(centred(cc::Sprite::create("red.png")), true);
    const std::string grey = colorAt();
    REQUIRE(grey != "255 0 0");
    clear();
    onEachDrawer("red", [&](cc::Node* node) {
        setGrey(node, true);
        CHECK_EQ(colorAt(), grey);
        setGrey(node, false);
        CHECK_EQ(colorAt(), "255 0 0");
    });
}

TEST_CASE_FIXTURE(Fresh, "a shaders uniforms are read at each draw") {
    writeSet("red", RED);
    // It must use each varying, or the engine finds no attribute to bind.
    const char* fragment =
        "uniform vec4 u_flat; varying vec4 v_fragmentColor; varying vec2 v_texCoord;"
        "void main() { gl_FragColor = u_flat + 0.0001 * v_fragmentColor * v_texCoord.x; }";
    onEachDrawer("red", [&](cc::Node* node) {
#if CELFRAY_ENGINE == 3
        cc::GLProgramState* state = cc::GLProgramState::create(
            cc::GLProgram::createWithByteArrays(cc::ccPositionTextureColor_noMVP_vert, fragment));
        node->setGLProgramState(state);
        const auto set = [&](const cc::Vec4& color) { state->setUniformVec4("u_flat", color); };
#else
        cc::backend::Program* program = cc::backend::Device::getInstance()->newProgram(cc::positionTextureColor_vert, fragment);
        auto* state = new cc::backend::ProgramState(program);
        node->setProgramState(state);
        state->release();
        program->release();
        const auto set = [&](const cc::Vec4& color) {
            state->setUniform(state->getUniformLocation("u_flat"), &color, sizeof color);
        };
#endif
        set(cc::Vec4(0, 1, 0, 1));
        CHECK_EQ(colorAt(), "0 255 0");
        set(cc::Vec4(0, 0, 1, 1));
        CHECK_EQ(colorAt(), "0 0 255");
    });
}

// Older engines have no alpha textures.
TEST_CASE_FIXTURE(Fresh, "an etc textures alpha is bound" * needsEngine(0x00031300)) {
    writeSet("etc", RED);
    writeEtc("etc.pkm", std::string("\xff\0\0", 3));
    writeEtc("etc.pkm@alpha", "\x88\x88\x88");
    writeSheet("etc.plist", "etc.pkm", {"etc0", "etc1"});
    centred(cc::Sprite::create("etc.pkm"));
    const std::string halfClear = colorAt();
    REQUIRE(std::stoi(halfClear) < 160);
    clear();
    onEachDrawer("etc", [&](cc::Node*) { CHECK_EQ(colorAt(), halfClear); });

    writeImage("red.png", RED);
    writeAction(
        "mixed.xml", "etc.plist",
        "<frame name='red.png' loose='true'/><frame name='etc0'><part name='red.png' loose='true' x='80'/></frame>");
    centred(FrameAnimation::create("mixed.xml"))->seekFrame(1);
    CHECK_EQ(colorAt(), halfClear);
    CHECK_EQ(colorAt(208), "255 0 0");
}

TEST_CASE_FIXTURE(Fresh, "global z applies") {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    onEachDrawer("red", [](cc::Node* node) {
        centred(cc::Sprite::create("green.png"))->setGlobalZOrder(1);
        CHECK_EQ(colorAt(), "0 255 0");
        node->setGlobalZOrder(2);
        CHECK_EQ(colorAt(), "255 0 0");
    });
}

TEST_CASE_FIXTURE(Fresh, "the camera mask applies") {
    writeSet("red", RED);
    onEachDrawer("red", [](cc::Node* node) {
        cc::Camera* camera = add(cc::Camera::create());
        camera->setCameraFlag(cc::CameraFlag::USER1);
        camera->setPositionX(camera->getPositionX() + 80);
        node->setCameraMask(2);
        CHECK_EQ(colorAt(48), "255 0 0");
        CHECK_EQ(colorAt(), "0 0 0");
        node->setCameraMask(3);
        CHECK_EQ(colorAt(48), "255 0 0");
        CHECK_EQ(colorAt(), "255 0 0");
    });
}

TEST_CASE_FIXTURE(Fresh, "a clipping node clips") {
    writeSet("red", RED);
    onEachDrawer("red", [](cc::Node* node) {
        cc::ClippingNode* clip = add(cc::ClippingNode::create(cc::Sprite::create("red.png", cc::Rect(0, 0, 8, 8))));
        clip->getStencil()->setPosition(node->getPosition());
        const cc::RefPtr<cc::Node> kept = node;
        node->removeFromParent();
        clip->addChild(node);
        CHECK_EQ(colorAt(), "255 0 0");
        CHECK_EQ(colorAt(138), "0 0 0");
    });
}

TEST_CASE_FIXTURE(Fresh, "a batch node may be drawn into a texture and on screen in one frame") {
    writeSet("red", RED);
    writeSet("green", GREEN);
    for (const int count : {1, 300}) {
        celfray::BatchNode* batch = centred(batchOf("red.xml", count));
        cc::RenderTexture* canvas = add(cc::RenderTexture::create(SIZE, SIZE));
        canvas->setPosition(48, SIZE / 2);
        canvas->beginWithClear(0, 0, 0, 0);
        batch->visit();
        canvas->end();
        for (int more = 0; more < 400; ++more) batch->add("green.xml", cc::Vec2::ZERO);
        CHECK_EQ(colorAt(), "0 255 0");
        CHECK_EQ(colorAt(48), "255 0 0");
        clear();
    }
}

TEST_CASE_FIXTURE(Fresh, "a batch node draws after the context is lost") {
    writeSet("red", RED);
    centred(batchOf("red.xml", 300));
    CHECK_EQ(colorAt(), "255 0 0");
    scene()->getEventDispatcher()->dispatchCustomEvent(EVENT_RENDERER_RECREATED);
    CHECK_EQ(colorAt(), "255 0 0");
}

TEST_CASE_FIXTURE(Fresh, "a batch node culls what its camera cannot see") {
    writeSet("red", RED);
    celfray::BatchNode* batch = centred(celfray::BatchNode::create());
    batch->setScale(2);
    // The second reaches two pixels into the screen.
    for (const float x : {0.f, 79.f, 81.f, -500.f, 900.f}) batch->add("red.xml", cc::Vec2(x, 0));
    CHECK_EQ(colorAt(SIZE - 1), "255 0 0");
    CHECK_EQ(cc::Director::getInstance()->getRenderer()->getDrawnVertices(), 2 * 6);
    scene()->getDefaultCamera()->setPositionX(SIZE / 2 + 1800);
    CHECK_EQ(colorAt(), "255 0 0");
    CHECK_EQ(cc::Director::getInstance()->getRenderer()->getDrawnVertices(), 6);
}

TEST_CASE_FIXTURE(Fresh, "a blank or plain frame after a mesh is not the mesh") {
    writeSet("green", GREEN);
    writeImage("mesh.png", RED);
    writeSheet("mesh.plist", "mesh.png", {"mesh"}, 0, "",
               plistText("vertices", "12 12 20 12 20 20 12 20") + plistText("verticesUV", "0 0 8 0 8 8 0 8") +
                   plistText("triangles", "0 1 2 0 2 3"));
    writeAction("mesh.xml", "mesh.plist",
                "<frame name='mesh'/><frame><part name='mesh' x='80'/></frame><frame name='green.png' loose='true'/>");
    FrameAnimation* node = centred(FrameAnimation::create("mesh.xml"));
    CHECK_EQ(colorAt(), "255 0 0");
    node->seekFrame(1);
    CHECK_EQ(colorAt(), "0 0 0");
    CHECK_EQ(colorAt(144, 144), "0 0 0");
    node->seekFrame(2);
    CHECK_EQ(colorAt(150, 150), "0 255 0");
}

TEST_CASE_FIXTURE(Fresh, "the box of a composed frame holds its parts") {
    writeSet("red", RED);
    writeAction("wide.xml", "red.plist",
                "<frame><part name='red0' x='-10'/><part name='red0' x='40' y='8'/></frame>"
                "<frame name='red0'><part name='red0' x='40'/></frame><frame name='red0'/>");
    FrameAnimation* node = centred(FrameAnimation::create("wide.xml"));
    REQUIRE(node->getContentSize().equals(cc::Size(82, 40)));
    REQUIRE(node->getBoundingBox().equals(cc::Rect(102, 112, 82, 40)));
    node->setFlippedX(true);
    REQUIRE(node->getBoundingBox().equals(cc::Rect(72, 112, 82, 40)));
    node->seekFrame(1);
    REQUIRE(node->getBoundingBox().equals(cc::Rect(72, 112, 72, 32)));
    // Its own picture is not stretched over that box.
    CHECK_EQ(colorAt(143), "255 0 0");
    CHECK_EQ(colorAt(145), "0 0 0");
    node->seekFrame(2);
    REQUIRE(node->getBoundingBox().equals(cc::Rect(112, 112, 32, 32)));
    CHECK_EQ(node->getChildrenCount(), 0);
}
