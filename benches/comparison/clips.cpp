// Updating frame animations, beside the engine's Animate in RepeatForever.
#include "side.hpp"

namespace {

const int SPRITES = 10000, CLIPS = 100000, TICKS = 40;

cc::Action* stock() { return cc::RepeatForever::create(cc::Animate::create(engineClip(0))); }

void addSprites(Side& side, int count, const std::function<cc::Action*()>& action) {
    for (int index = 0; index < count; ++index) runStaggered(side.add(cc::Sprite::create()), action(), index);
}

// One tick more than a pass, so that the rounds do not end where they began.
Round updates(Side& side) {
    return [&side] { return nanoseconds(TICKS + 1, [&] { side.update(); }) / side.nodes().size(); };
}

float shownX(cc::Node* sprite) { return static_cast<cc::Sprite*>(sprite)->getTextureRect().origin.x; }

void compareSprites(const std::string& row, double target, const std::function<void(Side&)>& fill) {
    if (!wanted(row)) return;
    Side peer;
    addSprites(peer, SPRITES, stock);
    Side ours;
    fill(ours);
    measure(row, "ns", target, updates(ours), updates(peer), [&] {
        return std::equal(peer.nodes().begin(), peer.nodes().end(), ours.nodes().begin(),
                          [](cc::Node* one, cc::Node* other) { return shownX(one) == shownX(other); });
    });
}

std::vector<cfy_instance> spawn(celfray::Manager& manager) {
    const celfray::Animation clip = std::move(*celfray::Assets::getInstance()->animation(clipName(0)));
    std::vector<cfy_instance> ids(CLIPS);
    for (int index = 0; index < CLIPS; ++index) {
        manager.play(ids[index] = *manager.spawn(clip));
        manager.seek(ids[index], celfray::seconds(stagger(index)));
    }
    return ids;
}

void compareCore() {
    Side peer;
    addSprites(peer, CLIPS, stock);
    celfray::Manager manager;
    const std::vector<cfy_instance> ids = spawn(manager);
    const auto tick = [&] {
        cfy_array changes;
        cfy_manager_advance(manager.get(), CFY_SECOND / 60);
        cfy_manager_get_changes(manager.get(), &changes);
    };
    measure(
        "clip-core", "ns", 60, [&] { return nanoseconds(TICKS + 1, tick) / CLIPS; }, updates(peer),
        [&] {
            return std::equal(ids.begin(), ids.end(), peer.nodes().begin(), [&](cfy_instance id, cc::Node* sprite) {
                return engineClip(0)->getFrames().at(manager.state(id)->frame)->getSpriteFrame()->getRect().origin.x ==
                       shownX(sprite);
            });
        });
}

void compareMemory() {
    size_t playing = 0;
    const Round ours = [&] {
        const double before = heap();
        celfray::Manager manager;
        spawn(manager);
        // With the lists of changes and events that playing brings.
        for (int tick = 0; tick < 10; ++tick) manager.advance(CFY_SECOND / 60);
        const double each = (heap() - before) / CLIPS;
        return playing = manager.instances().size(), each;
    };
    Side peer;
    for (int index = 0; index < SPRITES; ++index) peer.add(cc::Sprite::create());
    const Round theirs = [&] {
        for (cc::Node* sprite : peer.nodes()) sprite->stopAllActions();
        peer.update();
        const double before = heap();
        for (cc::Node* sprite : peer.nodes()) sprite->runAction(stock());
        peer.update();
        return (heap() - before) / SPRITES;
    };
    measure("clip-memory", "B", 8, ours, theirs,
            [&] { return playing == CLIPS && peer.nodes().back()->getNumberOfRunningActions() == 1; });
}

}  // namespace

void compareClips() {
    compareSprites("clip-action", 1.5, [](Side& side) {
        addSprites(side, SPRITES, [] { return celfray::Animate::createForever(engineClip(0)); });
    });
    compareSprites("clip-action-repeat", 1.2, [](Side& side) {
        addSprites(side, SPRITES, [] { return cc::RepeatForever::create(celfray::Animate::create(engineClip(0))); });
    });
    compareSprites("clip-nodes", 4, [](Side& side) {
        for (int index = 0; index < SPRITES; ++index) {
            celfray::FrameAnimation* node = side.add(celfray::FrameAnimation::create(clipName(0)));
            node->play(), node->seek(stagger(index));
        }
    });
    if (wanted("clip-core")) compareCore();
    if (wanted("clip-memory")) compareMemory();
}
