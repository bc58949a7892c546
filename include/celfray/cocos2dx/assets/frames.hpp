// The engine frames for an animation's sprites. Only nodes and actions hold them, so when those are gone the engine's
// own purges free them.
#pragma once

#include <map>
#include <set>

#include "engine_source.hpp"

namespace celfray {
namespace detail {

// Makes frames of the library's own sprites, asking the engine once for each texture.
class FrameMaker {
public:
    // A missing texture is reported, and the white one takes its place.
    engine::Texture2D* textureOf(const cfy_sprite& sprite) {
        engine::Texture2D*& texture = textures_[sprite.texture];
        if (texture) return texture;
        const engine::TextureFile file = textureFileOf(sprite);
        if (!file.path.empty()) texture = engine::loadTexture(file);
        if (texture) return texture;
        report(file.path.empty() ? "frame `" + std::string(sprite.name) + "` is no longer in SpriteFrameCache"
                                 : file.path + ": the engine cannot load this texture");
        texture = engine::whiteTexture();
        return texture;
    }

    engine::SpriteFrame* make(const cfy_sprite& sprite) { return engine::makeFrame(sprite, textureOf(sprite)); }

private:
    // By the address of its path, which the sprites of one texture share.
    std::map<const char*, engine::Texture2D*> textures_;
};

// The frame that SpriteFrameCache has under a sprite's name; else null. A loose image has no such name.
inline engine::SpriteFrame* cachedFrameFor(const cfy_sprite& sprite) {
    return sprite.origin == CFY_ORIGIN_IMAGE ? nullptr : engine::cachedFrame(sprite.key);
}

// What the engine's caches gave at one moment, as an engine Animation holds it. Equal ones are shared.
class Frames : public std::enable_shared_from_this<Frames> {
public:
    // For one action of a clip or, with CFY_NONE, for the whole animation.
    static std::shared_ptr<const Frames> current(const Animation& animation, uint32_t action = CFY_NONE) {
        const cfy_animation_info info = animation.info();
        const Key key(info.identity, action);
        const auto known = live().equal_range(key);
        const Frames* latest = known.first == known.second ? nullptr : std::prev(known.second)->second;
        std::vector<Entry> entries(info.sprite_count);
        FrameMaker maker;
        const auto take = [&](uint32_t index) {
            entries[index] = find(*animation.sprite(index), index, latest, maker);
        };
        if (action != CFY_NONE) forEachSprite(animation, action, take);
        for (uint32_t index = 0; action == CFY_NONE && index < info.sprite_count; ++index) take(index);
        for (auto other = known.first; other != known.second; ++other) {
            if (!other->second->outdated_ && other->second->entries_ == entries)
                return other->second->shared_from_this();
        }
        return std::shared_ptr<Frames>(new Frames(animation, key, entries));
    }

    // Marks those that have one of `dropped`, or whose animation has a new version.
    static void markOutdated(const std::set<engine::Texture2D*>& dropped) {
        for (const auto& entry : live()) {
            Frames& frames = *entry.second;
            if (frames.outdated_) continue;
            if (frames.animation_.info().identity != frames.identity()) frames.outdated_ = true;
            for (engine::SpriteFrame* frame : frames.frames_) {
                if (frame && !dropped.empty() && dropped.count(frame->getTexture())) frames.outdated_ = true;
            }
            if (frames.outdated_) ++revision();
        }
    }

    // Goes up whenever any becomes outdated, so that nodes know when to look.
    static unsigned& revision() {
        static unsigned count = 0;
        return count;
    }

    ~Frames() { live().erase(place_); }

    // Null for CFY_NONE.
    engine::SpriteFrame* at(uint32_t sprite) const { return sprite < frames_.size() ? frames_[sprite] : nullptr; }
    uint32_t size() const { return static_cast<uint32_t>(frames_.size()); }
    const Animation& animation() const { return animation_; }
    uint64_t identity() const { return place_->first.first; }
    bool isOutdated() const { return outdated_; }
    // Whether any frame of its clips has parts; whether any action has an anchor; whether any ends by despawning.
    bool hasParts() const { return hasParts_; }
    bool hasAnchors() const { return hasAnchors_; }
    bool despawns() const { return despawns_; }

    // Whether SpriteFrameCache now has another frame for any that an action shows.
    bool isReplacedIn(uint32_t action) const {
        bool replaced = false;
        forEachSprite(animation_, action, [&](uint32_t sprite) {
            engine::SpriteFrame* cached = cachedFrameFor(*animation_.sprite(sprite));
            replaced = replaced || (cached && cached != at(sprite));
        });
        return replaced;
    }

private:
    // An animation's identity, and an action.
    using Key = std::pair<uint64_t, uint32_t>;
    using Registry = std::multimap<Key, Frames*>;

    struct Entry {
        engine::SpriteFrame* frame;
        // The content scale at which it was made from the library's sprite; 0 if it is from the cache.
        float madeAtScale;

        bool operator==(const Entry& other) const { return frame == other.frame; }
    };

    Frames(const Animation& animation, const Key& key, const std::vector<Entry>& entries)
        : animation_(animation.share()), entries_(entries), place_(live().insert(std::make_pair(key, this))) {
        for (const Entry& entry : entries) frames_.push_back(entry.frame);
        const cfy_animation_info info = animation.info();
        for (uint32_t index = 0; index < info.action_count && info.kind == CFY_KIND_CLIPS; ++index) {
            const cfy_action_info action = *animation.action(index);
            hasAnchors_ = hasAnchors_ || action.has_anchor;
            despawns_ = despawns_ || action.ending == CFY_ENDING_DESPAWN;
            for (uint32_t frame = action.first_frame; frame <= action.last_frame && !hasParts_; ++frame)
                hasParts_ = animation.frame(index, frame)->part_count > 0;
        }
    }

    // Never destroyed: a node may outlive the program's statics.
    static Registry& live() {
        static Registry* registry = new Registry;
        return *registry;
    }

    static Entry find(const cfy_sprite& sprite, uint32_t index, const Frames* latest, FrameMaker& maker) {
        if (engine::SpriteFrame* cached = cachedFrameFor(sprite)) return Entry{cached, 0};
        const Entry made = latest ? latest->entries_[index] : Entry();
        const bool isReusable =
            made.madeAtScale == engine::contentScale() && made.frame->getTexture() == maker.textureOf(sprite);
        return isReusable ? made : Entry{maker.make(sprite), engine::contentScale()};
    }

    // Calls `visit` once for each sprite that an action of a clip shows.
    template <class Visit>
    static void forEachSprite(const Animation& animation, uint32_t action, Visit visit) {
        std::vector<bool> seen(animation.info().sprite_count);
        const auto see = [&](uint32_t sprite) {
            if (sprite == CFY_NONE || seen[sprite]) return;
            seen[sprite] = true;
            visit(sprite);
        };
        for (uint32_t index = 0, count = animation.action(action)->frame_count; index < count; ++index) {
            const cfy_frame_info frame = *animation.frame(action, index);
            see(frame.sprite);
            for (uint32_t part = 0; part < frame.part_count; ++part) see(animation.part(action, index, part)->sprite);
        }
    }

    // What a change of frame reads comes first.
    std::vector<engine::Retained<engine::SpriteFrame>> frames_;
    bool hasParts_ = false;
    bool hasAnchors_ = false;
    bool despawns_ = false;
    bool outdated_ = false;
    Animation animation_;
    std::vector<Entry> entries_;
    Registry::iterator place_;
};

}  // namespace detail
}  // namespace celfray
