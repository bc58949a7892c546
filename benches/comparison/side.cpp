#include "side.hpp"

#include <dlfcn.h>

namespace {

const int FRAMES = 8, SIZE = 24;
bool rasterising = false;

class Host : public cc::Application {
    bool applicationDidFinishLaunching() override { return true; }
    void applicationDidEnterBackground() override {}
    void applicationWillEnterForeground() override {}
};

void drain() { cc::PoolManager::getInstance()->getCurrentPool()->clear(); }

void addClip(int number) {
    std::vector<cc::Color4B> texels;
    for (int at = 0; at < FRAMES * SIZE * SIZE; ++at)
        texels.emplace_back(at % (FRAMES * SIZE), number * 80, at / FRAMES / SIZE * 10, 255);
    cc::Image image;
    image.initWithRawData(&texels[0].r, texels.size() * 4, FRAMES * SIZE, SIZE, 8, true);
    cc::Texture2D* texture = cc::Director::getInstance()->getTextureCache()->addImage(&image, clipName(number));
    cc::Vector<cc::SpriteFrame*> frames;
    for (int frame = 0; frame < FRAMES; ++frame) {
        frames.pushBack(cc::SpriteFrame::createWithTexture(texture, cc::Rect(frame * SIZE, 0, SIZE, SIZE)));
        cc::SpriteFrameCache::getInstance()->addSpriteFrame(frames.back(), clipName(number) + std::to_string(frame));
    }
    cc::AnimationCache::getInstance()->addAnimation(cc::Animation::createWithSpriteFrames(frames, 1.0f / 12),
                                                    clipName(number));
    celfray::Assets::getInstance()->define(
        celfray::Builder(clipName(number)).pattern("run", clipName(number) + "%d", 0, FRAMES - 1));
}

}  // namespace

// Takes the place of the driver's, for both sides: a software rasteriser would drown all else.
extern "C" void glDrawElements(GLenum mode, GLsizei count, GLenum type, const void* indices) {
    static const auto real = reinterpret_cast<decltype(&glDrawElements)>(dlsym(RTLD_NEXT, "glDrawElements"));
    if (rasterising) real(mode, count, type, indices);
}

void startEngine() {
    new Host;
    cc::Director* director = cc::Director::getInstance();
    director->setOpenGLView(cc::GLViewImpl::createWithRect("compare", cc::Rect(0, 0, WIDTH, HEIGHT)));
    director->setProjection(cc::Director::Projection::_2D);
    director->runWithScene(cc::Scene::create());
    director->mainLoop(0);
    cc::FileUtils::getInstance()->addSearchPath(options.root);
    celfray::errorHandler() = [](const std::string& message) { require(message.rfind("warning", 0) == 0, message); };
    for (int texture = 0; texture < 4; ++texture) addClip(texture);
    // The project's own armature has no atlas.
    cc::SpriteFrameCache::getInstance()->addSpriteFrame(engineClip(0)->getFrames().back()->getSpriteFrame(),
                                                        "limb.png");
}

Side::Side() {
    scheduler_.weakAssign(new cc::Scheduler);
    actions_.weakAssign(new cc::ActionManager);
    scheduler_->scheduleUpdate(actions_.get(), cc::Scheduler::PRIORITY_SYSTEM, false);
    cc::Director::getInstance()->setScheduler(scheduler_);
    cc::Director::getInstance()->setActionManager(actions_);
    root_ = cc::Node::create();
    root_->onEnter();
}

Side::~Side() {
    root_->onExit();
    root_->cleanup();
    root_ = nullptr;
    drain();
}

void Side::update() {
    scheduler_->update(TICK);
    drain();
}

void Side::render() {
    cc::Director* director = cc::Director::getInstance();
    root_->visit(director->getRenderer(), cc::Mat4::IDENTITY, 0);
    director->getRenderer()->render();
}

std::vector<unsigned char> Side::pixels() {
    std::vector<unsigned char> pixels(WIDTH * HEIGHT * 4);
    glClear(GL_COLOR_BUFFER_BIT);
    rasterising = true;
    render();
    rasterising = false;
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

bool lookAlike(Side& one, Side& other, double share) {
    const std::vector<unsigned char> a = one.pixels(), b = other.pixels();
    int drawn = 0, different = 0;
    for (size_t at = 0; at < a.size(); at += 4) {
        drawn += a[at] || a[at + 1] || a[at + 2];
        different += !std::equal(&a[at], &a[at + 3], &b[at], [](int x, int y) { return std::abs(x - y) <= 8; });
    }
    return drawn > 10000 && different <= share * drawn;
}

std::string clipName(int texture) { return "clip" + std::to_string(texture) + "_"; }

cc::Animation* engineClip(int texture) { return cc::AnimationCache::getInstance()->getAnimation(clipName(texture)); }

float stagger(int index) { return ((index * 2654435761u >> 16) % (FRAMES * 5) + 0.5f) * TICK; }

void runStaggered(cc::Node* node, cc::Action* action, int index) {
    node->runAction(action);
    // An action's first step discards its dt.
    action->step(0);
    action->step(stagger(index));
}
