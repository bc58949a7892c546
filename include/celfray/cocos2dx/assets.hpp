// The game's one library: files through FileUtils, textures through TextureCache.
#pragma once

#include "../detail/reel.hpp"
#include "../detail/score.hpp"
#include "engine_source.hpp"

namespace celfray {
namespace detail {

// An animation with an engine frame for each of its sprites.
struct Art {
    Animation animation;
    // The version that the frames were made for.
    uint64_t identity = 0;
    std::vector<engine::Retained<engine::SpriteFrame>> frames;
    engine::Retained<engine::SpriteFrame> blank;
    // Only for a scene.
    std::shared_ptr<const Score> score;
    bool hasParts = false;
    bool hasAnchors = false;
    bool despawns = false;

    engine::SpriteFrame* frame(uint32_t sprite) const { return sprite < frames.size() ? frames[sprite] : blank; }
};

// Reports a scene, a layout or an armature, which no single sprite can show.
inline bool hasFrames(const Animation& animation) {
    const cfy_animation_info info = animation.info();
    if (info.kind != CFY_KIND_CLIPS)
        report(std::string(info.path) + ": it has nodes, not frames; use ActionTimeline or Armature");
    return info.kind == CFY_KIND_CLIPS;
}

// All actions get the same dt in one frame, so it is converted once. A negative dt is none.
inline cfy_time flicks(float dt) {
    static float lastDt = 0;
    static cfy_time lastFlicks = 0;
    if (dt != lastDt) lastFlicks = std::max<cfy_time>(seconds(std::min(lastDt = dt, 1e6f)), 0);
    return lastFlicks;
}

}  // namespace detail

// Use it from the engine's thread only. Every failure goes to errorHandler() as well as to the caller.
class Assets : public engine::Ref {
public:
    using Progress = std::function<void(float fraction)>;
    using Done = std::function<void(bool allLoaded)>;

    // Read by the next Assets that is made: change it before the first use.
    static LibraryOptions& options() {
        static LibraryOptions options;
        return options;
    }

    static Assets* getInstance() { return instance() ? instance() : (instance() = new Assets); }

    // Forgets every file and abandons background loads. What is playing plays on.
    static void destroyInstance() {
        if (Assets* assets = instance()) {
            instance() = nullptr;
            assets->jobs_.clear();
            engine::stopUpdating(assets);
            assets->release();
        }
    }

    Library& library() { return library_; }

    // Loads a file of any format. Its textures are loaded when they are first shown.
    Result<Animation> load(const std::string& path) { return checked(library_.load(path)); }

    Result<Animation> define(const Builder& builder) {
        Result<Animation> defined = checked(library_.define(builder));
        refreshArt();
        return defined;
    }

    // The definition or the loaded armature of that name, or else that file, which must have actions.
    Result<Animation> animation(const std::string& nameOrPath) {
        Result<Animation> known = library_.animation(nameOrPath);
        if (known) return known;
        Result<Animation> loaded = load(nameOrPath);
        return !loaded || *loaded ? std::move(loaded) : checked(library_.animation(nameOrPath));
    }

    // Reads files on a thread and their textures through TextureCache::addImageAsync. Plain images may be among
    // the paths. Returns a ticket for cancel().
    unsigned loadAsync(const std::vector<std::string>& paths, Done done, Progress progress = nullptr) {
        if (jobs_.empty()) engine::startUpdating(this, 0);
        const std::shared_ptr<Job> job = jobs_[++lastTicket_] = std::make_shared<Job>();
        job->done = std::move(done);
        job->progress = std::move(progress);
        job->files = paths.size();
        for (const std::string& path : paths) job->requests[*library_.request(path)] = path;
        return lastTicket_;
    }

    // No callback of that load is called afterwards.
    void cancel(unsigned ticket) {
        const auto job = jobs_.find(ticket);
        if (job == jobs_.end()) return;
        for (const auto& request : job->second->requests) library_.cancel(request.first);
        jobs_.erase(job);
        if (jobs_.empty()) engine::stopUpdating(this);
    }

    // Reads a loaded file again; playing nodes follow.
    Status reload(const std::string& path, bool* changed = nullptr) {
        const Status status = checked(library_.reload(path, changed));
        refreshArt();
        return status;
    }

    // Forgets a file. Call releaseUnused() to let its textures go too.
    bool unload(const std::string& path) { return detail::check(library_.unload(path)); }

    // Drops the engine frames that no node or action uses, so that TextureCache::removeUnusedTextures can work.
    void releaseUnused() {
        for (auto art = art_.begin(); art != art_.end();) art = art->second.use_count() == 1 ? art_.erase(art) : ++art;
        source_.releaseUnused();
    }

    // Puts an atlas of any format into SpriteFrameCache. Names that are there already stay as they are.
    bool addFramesToEngine(const std::string& atlas) {
        if (!load(atlas)) return false;
        for (const cfy_sprite& sprite : library_.sprites(atlas)) {
            if (!engine::cachedFrame(sprite.key))
                engine::frameCache()->addSpriteFrame(source_.frame(sprite), sprite.key);
        }
        return true;
    }

    // For the rest of the adapter.
    engine::Texture2D* texture(const std::string& path) { return source_.texture(path); }

    std::shared_ptr<const detail::Art> art(const Animation& animation) {
        std::shared_ptr<detail::Art>& art = art_[animation.info().identity];
        if (!art) {
            art = std::make_shared<detail::Art>();
            art->animation = animation.share();
            makeFrames(*art);
        }
        return art;
    }

    void update(float) {
        const engine::Retained<Assets> alive(this);
        for (cfy_completion done = library_.poll(); done.request != 0; done = library_.poll()) {
            for (const auto& job : std::map<unsigned, std::shared_ptr<Job>>(jobs_)) {
                if (job.second->requests.count(done.request)) finishFile(job.second, done);
            }
        }
        reportWarnings();
        for (const auto& job : std::map<unsigned, std::shared_ptr<Job>>(jobs_)) tell(job.first, *job.second);
    }

private:
    struct Job {
        Done done;
        Progress progress;
        std::map<cfy_request, std::string> requests;
        size_t files = 0;
        // In files: one counts half when it is read, and the rest as its textures arrive.
        double finished = 0;
        double told = -1;
        size_t texturesAwaited = 0;
        bool failed = false;
    };

    Assets() : library_(nullptr) {
        LibraryOptions served = options();
        source_.serve(served);
        Result<Library> made = Library::create(served);
        detail::check(made);
        library_ = std::move(*made);
    }

    static Assets*& instance() {
        static Assets* assets = nullptr;
        return assets;
    }

    template <class Outcome>
    Outcome checked(Outcome result) {
        detail::check(result);
        reportWarnings();
        return result;
    }

    void reportWarnings() {
        const Range<const char*> lent = library_.takeWarnings();
        for (const std::string& warning : std::vector<std::string>(lent.begin(), lent.end()))
            detail::report("warning: " + warning);
    }

    void makeFrames(detail::Art& art) {
        const cfy_animation_info info = art.animation.info();
        art.identity = info.identity;
        art.blank = source_.blankFrame();
        art.frames.clear();
        for (uint32_t index = 0; index < info.sprite_count; ++index)
            art.frames.push_back(source_.frame(*art.animation.sprite(index)));
        art.score = info.kind == CFY_KIND_TIMELINE ? std::make_shared<detail::Score>(art.animation) : nullptr;
        for (uint32_t index = 0; index < info.action_count && info.kind == CFY_KIND_CLIPS; ++index) {
            const cfy_action_info action = *art.animation.action(index);
            art.hasAnchors = art.hasAnchors || action.has_anchor;
            art.despawns = art.despawns || action.ending == CFY_ENDING_DESPAWN;
            for (uint32_t frame = action.first_frame; frame <= action.last_frame && !art.hasParts; ++frame) {
                art.hasParts = art.animation.frame(index, frame)->part_count > 0;
            }
        }
    }

    // Remakes outdated art in place, where the nodes that share it will find it.
    void refreshArt() {
        std::map<uint64_t, std::shared_ptr<detail::Art>> current;
        for (const auto& art : art_) {
            if (art.second->animation.info().identity != art.second->identity) makeFrames(*art.second);
            current[art.second->identity] = art.second;
        }
        art_.swap(current);
    }

    void finishFile(const std::shared_ptr<Job>& job, const cfy_completion& done) {
        const std::string path = job->requests[done.request];
        job->requests.erase(done.request);
        std::vector<std::string> textures;
        if (done.status == CFY_ERROR_NOT_ANIMATION) {
            textures.push_back(path);
        } else if (detail::check(Status(done.status, done.message))) {
            for (const char* texture : library_.textures(path)) {
                if (!source_.isLent(texture)) textures.push_back(texture);
            }
        } else {
            job->failed = true;
        }
        job->finished += textures.empty() ? 1 : 0.5;
        job->texturesAwaited += textures.size();
        for (const std::string& texture : textures)
            awaitTexture(job, texture, 0.5 / static_cast<double>(textures.size()));
    }

    static void awaitTexture(const std::weak_ptr<Job>& waiting, const std::string& path, double share) {
        const auto arrived = [waiting, path, share](engine::Texture2D* texture) {
            const std::shared_ptr<Job> job = waiting.lock();
            if (!job) return;
            if (!texture) detail::report(path + ": the engine cannot load this texture");
            job->failed = job->failed || !texture;
            job->finished += share;
            --job->texturesAwaited;
        };
        // Some versions never call back for a file that does not exist.
        if (engine::resolve(path.c_str()).empty()) return arrived(nullptr);
        engine::loadTextureAsync(path, arrived);
    }

    void tell(unsigned ticket, Job& job) {
        const bool complete = job.requests.empty() && job.texturesAwaited == 0;
        const double fraction = complete ? 1 : job.finished / static_cast<double>(job.files);
        if (jobs_.count(ticket) && job.progress && fraction > job.told)
            job.progress(static_cast<float>(job.told = fraction));
        if (!complete || !jobs_.count(ticket)) return;
        cancel(ticket);
        if (job.done) job.done(!job.failed);
    }

    // Declared first, so that it outlives the library that calls it.
    detail::EngineSource source_;
    Library library_;
    std::map<uint64_t, std::shared_ptr<detail::Art>> art_;
    std::map<unsigned, std::shared_ptr<Job>> jobs_;
    unsigned lastTicket_ = 0;
};

}  // namespace celfray
