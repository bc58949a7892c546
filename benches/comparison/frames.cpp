// The CPU time of whole frames: the batch node beside the engine's sprites and armatures.
#include <editor-support/cocostudio/CCArmature.h>

#include <random>

#include "side.hpp"

namespace {

const int SPRITES = 10000, ARMATURES = 500, TICKS = 7;

// The game's own logic, which is not timed. Every y changes on every tick.
struct Crowd {
    std::vector<cfy_vec2> positions, velocities;
    std::vector<int32_t> depths;

    int width;

    // It spreads over that many screens, side by side.
    explicit Crowd(int count, int screens = 1) : depths(count), width(screens * WIDTH) {
        std::minstd_rand dice;
        const auto roll = [&](int sides) { return static_cast<float>(dice() % sides); };
        for (int index = 0; index < count; ++index) {
            positions.push_back({roll(width), roll(HEIGHT)});
            velocities.push_back({roll(3), 1 + roll(3)});
        }
    }

    void move() {
        for (size_t index = 0; index < positions.size(); ++index) {
            const float x = positions[index].x + velocities[index].x, y = positions[index].y + velocities[index].y;
            positions[index] = {x - (x >= width ? width : 0), y - (y >= HEIGHT ? HEIGHT : 0)};
            depths[index] = -static_cast<int32_t>(positions[index].y);
        }
    }

    cc::Vec2 at(int index) const { return cc::Vec2(positions[index].x, positions[index].y); }
};

// Both sides cull only while a camera is at work.
struct Culling {
    struct CameraInsides : cc::Camera {
        static void setVisiting(cc::Camera* camera) { _visitingCamera = camera; }
    };

    explicit Culling(bool isOn) { CameraInsides::setVisiting(isOn ? cc::Camera::getDefaultCamera() : nullptr); }
    ~Culling() { CameraInsides::setVisiting(nullptr); }
};

// `place` passes the crowd's new places on to the side.
Round frames(Side& side, Crowd& crowd, std::function<void()> place) {
    return [&side, &crowd, place] {
        double total = 0;
        for (int tick = 0; tick < TICKS; ++tick)
            crowd.move(), total += nanoseconds(1, [&] { place(), side.update(), side.render(); });
        return total / TICKS / 1000;
    };
}

void compareSprites(const std::string& row, double target, int textures, bool sorted, int screens = 1) {
    if (!wanted(row)) return;
    const Culling culling(screens > 1);
    Crowd ourCrowd(SPRITES, screens), peerCrowd(SPRITES, screens);
    Side peer;
    std::vector<cc::Sprite*> sprites;
    for (int index = 0; index < SPRITES; ++index) {
        sprites.push_back(peer.add(cc::Sprite::create()));
        runStaggered(sprites[index], cc::RepeatForever::create(cc::Animate::create(engineClip(index % textures))),
                     index);
    }
    const auto moveSprites = [&] {
        for (int index = 0; index < SPRITES; ++index) {
            sprites[index]->setPosition(peerCrowd.at(index));
            if (sorted) sprites[index]->setLocalZOrder(peerCrowd.depths[index]);
        }
    };

    Side ours;
    celfray::BatchNode* batch = ours.add(celfray::BatchNode::create());
    std::vector<cfy_instance> ids;
    for (int index = 0; index < SPRITES; ++index) {
        ids.push_back(batch->add(clipName(index % textures), cc::Vec2::ZERO));
        batch->manager().seek(ids[index], celfray::seconds(stagger(index)));
    }
    const auto moveInstances = [&] {
        batch->manager().setPositions(ids.data(), ourCrowd.positions.data(), SPRITES);
        if (sorted) batch->manager().setZOrders(ids.data(), ourCrowd.depths.data(), SPRITES);
    };
    measure(row, "us", target, frames(ours, ourCrowd, moveInstances), frames(peer, peerCrowd, moveSprites),
            [&] { return lookAlike(ours, peer, 0); });
}

const float ARMATURE_SCALE = 0.25f;

// Its first movement that loops, or else its last.
std::string loopOf(const celfray::Animation& armature) {
    uint32_t action = 0;
    while (action + 1 < armature.info().action_count && armature.action(action)->loops != CFY_FOREVER) ++action;
    return armature.action(action)->name;
}

// Fills a side with nodes of the engine's class or of ours. Returns what starts them afresh.
template <class Armature>
std::function<void()> addArmatureNodes(Side& side, const Crowd& crowd, const celfray::Animation& armature) {
    std::vector<Armature*> nodes;
    for (int index = 0; index < ARMATURES; ++index) {
        nodes.push_back(side.add(Armature::create(std::string(armature.info().name))));
        nodes.back()->setPosition(crowd.at(index));
        nodes.back()->setScale(ARMATURE_SCALE);
    }
    const std::string movement = loopOf(armature);
    return [nodes, movement] {
        for (int index = 0; index < ARMATURES; ++index) {
            nodes[index]->getAnimation()->play(movement, 0);
            nodes[index]->getAnimation()->update(stagger(index) / 4);
        }
    };
}

std::function<void()> addArmatureBatch(Side& side, const Crowd& crowd, const celfray::Animation& armature) {
    celfray::BatchNode* batch = side.add(celfray::BatchNode::create());
    std::vector<cfy_instance> ids;
    for (int index = 0; index < ARMATURES; ++index) {
        celfray::Placement placement;
        placement.position = crowd.positions[index];
        placement.scale = {ARMATURE_SCALE, ARMATURE_SCALE};
        ids.push_back(batch->add(armature, cc::Vec2::ZERO));
        batch->manager().place(ids[index], placement);
    }
    const std::string movement = loopOf(armature);
    return [batch, ids, movement] {
        for (int index = 0; index < ARMATURES; ++index) {
            batch->manager().play(ids[index], celfray::Play(movement).blendIn(0));
            batch->manager().seek(ids[index], celfray::seconds(stagger(index) / 4));
        }
    };
}

template <class Add>
void compareArmatures(const std::string& row, double target, Add addOurs) {
    if (!wanted(row)) return;
    if (CELFRAY_ENGINE != 3) {
        std::fprintf(stderr, "%s is left out: 4.0's own Armature crashes when it is drawn.\n", row.c_str());
        return;
    }
    cocostudio::ArmatureDataManager::getInstance()->addArmatureFileInfo(options.armature);
    const celfray::Animation armature = std::move(*celfray::Assets::getInstance()->animation(options.armature));
    Crowd crowd(ARMATURES);
    Side peer;
    const std::function<void()> startPeer = addArmatureNodes<cocostudio::Armature>(peer, crowd, armature);
    Side ours;
    const std::function<void()> startOurs = addOurs(ours, crowd, armature);
    startPeer();
    startOurs();
    // The engine's clock drifts at each loop, so the pictures are compared within one pass.
    measure(row, "us", target, frames(ours, crowd, [] {}), frames(peer, crowd, [] {}), [&] {
        startPeer();
        startOurs();
        for (int tick = 0; tick < 3; ++tick) ours.update(), peer.update();
        return lookAlike(ours, peer, 0.02);
    });
}

}  // namespace

void compareFrames() {
    compareSprites("frame-batch", 15, 1, false);
    compareSprites("frame-mixed", 10, 4, true);
    compareSprites("frame-offscreen", 10, 1, false, 10);
    compareArmatures("armature-frame", 12, addArmatureBatch);
    compareArmatures("armature-nodes", 5, addArmatureNodes<celfray::Armature>);
}
