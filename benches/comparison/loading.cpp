// Loading a file that neither side has cached. Both read it through FileUtils; forgetting it is not timed.
#include <editor-support/cocostudio/ActionTimeline/CCActionTimelineCache.h>
#include <editor-support/cocostudio/ActionTimeline/CSLoader.h>

#include "side.hpp"

namespace {

Round cold(std::function<void()> forget, std::function<void()> load) {
    return [forget, load] {
        double total = 0;
        for (int time = 0; time < 10; ++time) forget(), total += nanoseconds(1, load);
        return total / 10 / 1000;
    };
}

size_t countNodes(const cc::Node* node) {
    size_t count = 1;
    for (const cc::Node* child : node->getChildren()) count += countNodes(child);
    return count;
}

void compareAtlas() {
    celfray::Assets* assets = celfray::Assets::getInstance();
    cc::SpriteFrameCache* cache = cc::SpriteFrameCache::getInstance();
    cc::Texture2D* texture = engineClip(0)->getFrames().front()->getSpriteFrame()->getTexture();
    Side side;
    const Round ours = cold([&] { assets->library().unload(options.plist); }, [&] { assets->load(options.plist); });
    const Round peer = cold([&] { cache->removeSpriteFramesFromFile(options.plist), side.update(); },
                            [&] { cache->addSpriteFramesWithFile(options.plist, texture); });
    measure("load-plist", "us", 5, ours, peer, [&] {
        const celfray::Range<cfy_sprite> sprites = assets->library().sprites(options.plist);
        return sprites.size() > 0 && std::all_of(sprites.begin(), sprites.end(), [&](const cfy_sprite& sprite) {
                   const cc::SpriteFrame* frame = cache->getSpriteFrameByName(sprite.key);
                   const cfy_rect& rect = sprite.rect;
                   return frame && frame->getRectInPixels().equals(cc::Rect(rect.x, rect.y, rect.width, rect.height));
               });
    });
}

void compareScene() {
    celfray::Assets* assets = celfray::Assets::getInstance();
    Side side;
    celfray::Manager manager;
    cfy_instance id = 0;
    const Round ours =
        cold([&] { manager.despawn(id), manager.advance(0), assets->library().unload(options.timeline); },
             [&] { id = *manager.spawn(*assets->load(options.timeline)); });
    cc::RefPtr<cc::Node> tree;
    int duration = 0;
    const auto forget = [&] {
        tree = nullptr;
        cocostudio::timeline::ActionTimelineCache::getInstance()->removeAction(options.timeline);
        side.update();
    };
    const Round peer = cold(forget, [&] {
        tree = cc::CSLoader::createNode(options.timeline);
        duration = cc::CSLoader::createTimeline(options.timeline)->getDuration();
    });
    // The engine drops nodes of unknown classes.
    measure("load-csb", "us", 2, ours, peer, [&] {
        return manager.nodes(id).size() >= countNodes(tree) && manager.animation(id)->info().duration == duration;
    });
}

}  // namespace

void compareLoading() {
    if (wanted("load-plist")) compareAtlas();
    if (wanted("load-csb")) compareScene();
}
