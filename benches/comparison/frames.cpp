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

    explicit Crowd(int count) : depths(count) {
        std::minstd_rand dice;
        const auto roll = [&](int sides) { return static_cast<float>(dice() % sides); };
        for (int index = 0; index < count; ++index) {
            positions.push_back({roll(WIDTH), roll(HEIGHT)});
            velocities.push_back({roll(3), 1 + roll(3)});
        }
    }

    void move() {
        for (size_t index = 0; index < positions.size(); ++index) {
            const float x = positions[index].x + velocities[index].x, y = positions[index].y + velocities[index].y;
            positions[index] = {x - (x >= WIDTH ? WIDTH : 0), y - (y >= HEIGHT ? HEIGHT : 0)};
            depths[index] = -static_cast<int32_t>(positions[index].y);
        }
    }

    cc::Vec2 at(int index) const { return cc::Vec2(positions[index].x, positions[index].y); }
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

void compareSprites(const std::string& row, double target, int textures, bool sorted) {
    if (!wanted(row)) return;
    Crowd ourCrowd(SPRITES), peerCrowd(SPRITES);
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

void compareArmatures() {
    cocostudio::ArmatureDataManager::getInstance()->addArmatureFileInfo(options.armature);
    const celfray::Animation armature = std::move(*celfray::Assets::getInstance()->animation(options.armature));
    uint32_t action = 0;
    while (action + 1 < armature.info().action_count && armature.action(action)->loops != CFY_FOREVER) ++action;
    const std::string movement = armature.action(action)->name;
    Crowd crowd(ARMATURES);
    const float scale = 0.25f;

    Side peer;
    std::vector<cocostudio::ArmatureAnimation*> stock;
    for (int index = 0; index < ARMATURES; ++index) {
        cocostudio::Armature* node = peer.add(cocostudio::Armature::create(armature.info().name));
        node->setPosition(crowd.at(index));
        node->setScale(scale);
        stock.push_back(node->getAnimation());
    }
    Side ours;
    celfray::BatchNode* batch = ours.add(celfray::BatchNode::create());
    std::vector<cfy_instance> ids;
    for (int index = 0; index < ARMATURES; ++index) {
        celfray::Placement placement;
        placement.position = crowd.positions[index], placement.scale = {scale, scale};
        ids.push_back(batch->add(armature, cc::Vec2::ZERO));
        batch->manager().place(ids[index], placement);
    }
    const auto start = [&] {
        for (int index = 0; index < ARMATURES; ++index) {
            stock[index]->play(movement, 0);
            stock[index]->update(stagger(index) / 4);
            batch->manager().play(ids[index], celfray::Play(movement).blendIn(0));
            batch->manager().seek(ids[index], celfray::seconds(stagger(index) / 4));
        }
    };
    start();
    // The engine's clock drifts at each loop, so the pictures are compared within one pass.
    measure("armature-frame", "us", 8, frames(ours, crowd, [] {}), frames(peer, crowd, [] {}), [&] {
        start();
        for (int tick = 0; tick < 3; ++tick) ours.update(), peer.update();
        return lookAlike(ours, peer, 0.02);
    });
}

}  // namespace

void compareFrames() {
    compareSprites("frame-batch", 10, 1, false);
    compareSprites("frame-mixed", 5, 4, true);
    if (!wanted("armature-frame")) return;
    if (CELFRAY_ENGINE == 3) return compareArmatures();
    std::fputs("armature-frame is left out: 4.0's own Armature crashes when it is drawn.\n", stderr);
}
