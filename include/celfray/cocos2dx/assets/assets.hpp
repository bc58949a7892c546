// The game's one library of parsed files. It holds no frame or texture, and forgets where files are when the engine
// does.
#pragma once

#include "../../detail/timeline_data.hpp"
#include "async_loads.hpp"
#include "frames.hpp"

namespace celfray {

// Use it from the engine's thread only. Every failure goes to errorHandler() as well as to the caller.
class Assets : public std::enable_shared_from_this<Assets> {
public:
    using Progress = detail::AsyncLoads::Progress;
    using Done = detail::AsyncLoads::Done;

    // Read by the next Assets that is made: change it before the first use.
    static LibraryOptions& options() {
        static LibraryOptions options = engineDefaults();
        return options;
    }

    static Assets* getInstance() {
        if (!instance()) instance().reset(new Assets);
        return instance().get();
    }

    // Forgets every file and abandons background loads. What is playing plays on.
    static void destroyInstance() {
        const std::shared_ptr<Assets> assets = std::move(instance());
        if (assets) assets->loads_.cancelAll();
    }

    Library& library() {
        if (engine::hasForgottenPaths()) {
            library_.expire();
            releaseUnused();
        }
        return library_;
    }

    // Loads a file of any format. Its textures are loaded when a node or an action is made from it.
    Result<Animation> load(const std::string& path) { return checked(library().load(path)); }

    Result<Animation> define(const Builder& builder) {
        Result<Animation> defined = checked(library().define(builder));
        detail::Frames::markOutdated({});
        return defined;
    }

    // The definition or the loaded armature of that name, or else that file, which must have actions.
    Result<Animation> animation(const std::string& nameOrPath) {
        Result<Animation> known = library().refresh(nameOrPath);
        if (known || known.code() != CFY_ERROR_NOT_FOUND) return checked(std::move(known));
        Result<Animation> loaded = load(nameOrPath);
        return !loaded || *loaded ? std::move(loaded) : checked(library_.animation(nameOrPath));
    }

    // Reads files in the background, and their textures through TextureCache::addImageAsync. Plain images may be
    // among the paths. Returns a ticket for cancel().
    unsigned loadAsync(const std::vector<std::string>& paths, Done done, Progress progress = nullptr) {
        return startLoad(paths, detail::AsyncLoads::Textures::LOADED, std::move(done), std::move(progress));
    }

    // No callback of that load is called afterwards.
    void cancel(unsigned ticket) { loads_.cancel(ticket); }

    // Resolves and reads a loaded file again, with those that it uses and all their pixels. Playing nodes follow.
    Status reload(const std::string& path, bool* changed = nullptr) {
        std::vector<std::string> images = texturesResolvedBefore(path);
        engine::files()->purgeCachedEntries();
        const Status status = checked(library().reload(path, changed));
        if (!status) return status;
        for (const engine::TextureFile& file : detail::textureFilesOf(library_, path)) images.push_back(file.path);
        replaceTextures(path, images);
        return status;
    }

    // Forgets a file.
    bool unload(const std::string& path) {
        releaseUnused();
        return detail::check(library().unload(path));
    }

    // Frees what timelines that are gone have left worked out. The engine's own purge does this too.
    void releaseUnused() {
        for (auto data = timelines_.begin(); data != timelines_.end();)
            data = data->second.use_count() == 1 ? timelines_.erase(data) : std::next(data);
    }

    // Puts an atlas of any format into SpriteFrameCache. Names that are there already stay as they are.
    bool addFramesToEngine(const std::string& atlas) {
        if (!load(atlas)) return false;
        addSheetFrames(atlas, [](engine::SpriteFrame* cached) { return !cached; });
        return true;
    }

    // The rest is for the adapter's other classes.
    unsigned startLoad(const std::vector<std::string>& paths, detail::AsyncLoads::Textures textures, Done done,
                       Progress progress = nullptr) {
        library();
        const std::weak_ptr<Assets> self = shared_from_this();
        return loads_.start(paths, textures, std::move(done), std::move(progress), [self] {
            if (const std::shared_ptr<Assets> assets = self.lock()) assets->update(0);
        });
    }

    std::shared_ptr<const detail::TimelineData> timelineData(const Animation& scene) {
        std::shared_ptr<const detail::TimelineData>& data = timelines_[scene.info().identity];
        if (!data) data = std::make_shared<detail::TimelineData>(scene);
        return data;
    }

    // As CSLoader does with the sheets of a scene.
    void addSheetsToEngine(const std::string& scene) {
        for (const std::string& file : detail::copyOf(library_.files(scene)))
            addSheetFrames(file, [](engine::SpriteFrame* cached) { return !cached; });
    }

    // One frame's work for background loads.
    void update(float) {
        const std::shared_ptr<Assets> alive = shared_from_this();
        loads_.poll();
        reportWarnings();
        loads_.tell();
    }

private:
    Assets() : library_(nullptr), loads_(library_) {
        LibraryOptions served = options();
        detail::useEngineAsSource(served);
        served.user = &loads_;
        served.prepare_image = [](void* loads, const char* path) {
            return static_cast<detail::AsyncLoads*>(loads)->prepareImage(path);
        };
        Result<Library> made = Library::create(served);
        detail::check(made);
        library_ = std::move(*made);
    }

    static LibraryOptions engineDefaults() {
        LibraryOptions defaults;
        defaults.skip_missing_frames = 1;
        return defaults;
    }

    // Never destroyed: the engine may be gone by the time that statics are.
    static std::shared_ptr<Assets>& instance() {
        static std::shared_ptr<Assets>* assets = new std::shared_ptr<Assets>;
        return *assets;
    }

    template <class Outcome>
    Outcome checked(Outcome result) {
        detail::check(result);
        reportWarnings();
        return result;
    }

    void reportWarnings() {
        for (const std::string& warning : detail::copyOf(library_.takeWarnings()))
            detail::report("warning: " + warning);
    }

    // Puts each frame of a sheet into SpriteFrameCache, if `isWanted` says so of what is there under its name.
    template <class IsWanted>
    void addSheetFrames(const std::string& sheet, IsWanted isWanted) {
        detail::FrameMaker maker;
        const Range<cfy_sprite> lent = library_.sprites(sheet);
        for (const cfy_sprite& sprite : std::vector<cfy_sprite>(lent.begin(), lent.end())) {
            engine::SpriteFrame* cached = engine::cachedFrame(sprite.key);
            if (!isWanted(cached)) continue;
            // Else the cache would go on taking the frame's plist to be loaded in full, also after a purge.
            if (cached) engine::frameCache()->removeSpriteFrameByName(sprite.key);
            engine::frameCache()->addSpriteFrame(maker.make(sprite), sprite.key);
        }
    }

    // Where the textures of a file's sheets were found when it was loaded.
    std::vector<std::string> texturesResolvedBefore(const std::string& path) {
        std::vector<std::string> paths;
        for (const std::string& file : detail::copyOf(library_.files(path))) {
            for (const cfy_sprite& sprite : library_.sprites(file)) {
                if (paths.empty() || paths.back() != sprite.texture) paths.push_back(sprite.texture);
            }
        }
        return paths;
    }

    // New textures take the place of the old, so a sprite that keeps an old frame keeps the pixels that fit it.
    void replaceTextures(const std::string& path, const std::vector<std::string>& images) {
        std::vector<engine::Retained<engine::Texture2D>> held;
        std::set<engine::Texture2D*> dropped;
        for (const std::string& image : images) {
            engine::Texture2D* texture = image.empty() ? nullptr : engine::cachedTexture(image);
            if (!texture) continue;
            cfy_vec2 size;
            if (!engine::measureByDecoding(image, size)) {
                if (!engine::resolve(image.c_str()).empty())
                    detail::report(image + ": the engine cannot load this texture");
                continue;
            }
            held.push_back(texture);
            dropped.insert(texture);
            engine::textureCache()->removeTexture(texture);
        }
        for (const std::string& file : detail::copyOf(library_.files(path)))
            addSheetFrames(file,
                           [&](engine::SpriteFrame* cached) { return cached && dropped.count(cached->getTexture()); });
        detail::Frames::markOutdated(dropped);
    }

    Library library_;
    detail::AsyncLoads loads_;
    // By their scene's identity.
    std::map<uint64_t, std::shared_ptr<const detail::TimelineData>> timelines_;
};

}  // namespace celfray
