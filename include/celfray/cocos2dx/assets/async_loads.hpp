// Loads files in the background, and then their textures through TextureCache::addImageAsync.
#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "../engine/scheduling.hpp"
#include "engine_source.hpp"

namespace celfray {
namespace detail {

class AsyncLoads {
public:
    using Progress = std::function<void(float fraction)>;
    using Done = std::function<void(bool allLoaded)>;

    enum class Textures { LOADED, LEFT_OUT };

    explicit AsyncLoads(Library& library) : library_(library) {}
    ~AsyncLoads() { cancelAll(); }

    // `tick` is called in each frame while the load lasts, and must call poll() and tell().
    unsigned start(const std::vector<std::string>& paths, Textures textures, Done done, Progress progress,
                   std::function<void()> tick) {
        cancelUnbound();
        const unsigned ticket = ++lastTicket_;
        const std::shared_ptr<Job> job = std::make_shared<Job>();
        jobs_[ticket] = job;
        job->done = std::move(done);
        job->progress = std::move(progress);
        job->files = paths.size();
        job->loadsTextures = textures == Textures::LOADED;
        for (const std::string& path : paths) job->requests[*library_.request(path)] = path;
        // As with addImageAsync, a load that the game has unscheduled never calls back.
        const std::weak_ptr<Job> open = job;
        job->ticker = engine::Ticker::start(std::move(tick), [this, open, ticket] {
            const std::shared_ptr<Job> abandoned = open.lock();
            if (!abandoned || !abandoned->ticker) return;
            abandoned->ticker = nullptr;
            cancel(ticket);
        });
        return ticket;
    }

    void cancel(unsigned ticket) {
        const auto found = jobs_.find(ticket);
        if (found == jobs_.end()) return;
        const std::shared_ptr<Job> job = found->second;
        jobs_.erase(found);
        for (const auto& request : job->requests) library_.cancel(request.first);
        engine::Ticker* ticker = job->ticker;
        job->ticker = nullptr;
        if (ticker) ticker->stop();
        if (!jobs_.empty()) return;
        images_.clear();
        // The engine may be about to destroy FileUtils.
        library_.waitForReader();
    }

    void cancelAll() {
        while (!jobs_.empty()) cancel(jobs_.begin()->first);
    }

    // Finishes the files that have been read.
    void poll() {
        cancelUnbound();
        for (cfy_completion done = library_.poll(); done.request != 0; done = library_.poll()) {
            for (const auto& job : Jobs(jobs_)) {
                if (job.second->requests.count(done.request)) finishFile(job.second, done);
            }
        }
    }

    // Calls the game back.
    void tell() {
        for (const auto& job : Jobs(jobs_)) tell(job.first, *job.second);
    }

    // Whether a loose image's texture has arrived, so that measuring it decodes nothing on this thread.
    bool prepareImage(const std::string& path) {
        if (jobs_.empty()) return true;
        std::shared_ptr<Image>& image = images_[path];
        if (image) return image->wait.hasArrived();
        image = std::make_shared<Image>();
        const std::weak_ptr<Image> waiting = image;
        image->wait = awaitTexture(engine::TextureFile{path, ""}, [waiting](engine::Texture2D* texture) {
            if (const std::shared_ptr<Image> arrived = waiting.lock()) arrived->texture = texture;
        });
        return image->wait.hasArrived();
    }

private:
    // A call of addImageAsync.
    struct Wait {
        std::shared_ptr<bool> arrived = std::make_shared<bool>(false);

        bool hasArrived() const { return *arrived; }
        // The engine's copy of our callback holds the only other reference, and unbindImageAsync destroys that.
        bool isUnbound() const { return !*arrived && arrived.use_count() == 1; }
    };

    struct Job {
        Done done;
        Progress progress;
        // Null once it has ended.
        engine::Ticker* ticker = nullptr;
        std::map<cfy_request, std::string> requests;
        size_t files = 0;
        bool loadsTextures = true;
        // In files: one counts half when it is read, and the rest as its textures arrive.
        double finished = 0;
        double told = -1;
        std::vector<Wait> textures;
        bool failed = false;
    };
    using Jobs = std::map<unsigned, std::shared_ptr<Job>>;

    struct Image {
        Wait wait;
        engine::Retained<engine::Texture2D> texture;
    };

    void finishFile(const std::shared_ptr<Job>& job, const cfy_completion& done) {
        const std::string path = job->requests[done.request];
        job->requests.erase(done.request);
        std::vector<engine::TextureFile> textures;
        if (done.status == CFY_ERROR_NOT_ANIMATION) {
            textures.push_back(engine::TextureFile{path, ""});
        } else if (check(Status(done.status, done.message))) {
            if (job->loadsTextures) textures = textureFilesOf(library_, path);
        } else {
            job->failed = true;
        }
        job->finished += textures.empty() ? 1 : 0.5;
        for (const engine::TextureFile& texture : textures)
            job->textures.push_back(awaitFor(job, texture, 0.5 / static_cast<double>(textures.size())));
    }

    static Wait awaitTexture(const engine::TextureFile& file, std::function<void(engine::Texture2D*)> done) {
        const Wait wait;
        engine::loadTextureAsync(file, [wait, done](engine::Texture2D* texture) {
            *wait.arrived = true;
            done(texture);
        });
        return wait;
    }

    static Wait awaitFor(const std::weak_ptr<Job>& waiting, const engine::TextureFile& file, double share) {
        return awaitTexture(file, [waiting, file, share](engine::Texture2D* texture) {
            const std::shared_ptr<Job> job = waiting.lock();
            if (!job) return;
            if (!texture) report(file.path + ": the engine cannot load this texture");
            job->failed = job->failed || !texture;
            job->finished += share;
        });
    }

    // As with addImageAsync, a load whose image the game has unbound never calls back.
    void cancelUnbound() {
        for (const auto& job : Jobs(jobs_)) {
            const std::vector<Wait>& waits = job.second->textures;
            if (std::any_of(waits.begin(), waits.end(), std::mem_fn(&Wait::isUnbound))) cancel(job.first);
        }
        const size_t count = images_.size();
        for (auto image = images_.begin(); image != images_.end();)
            image = image->second->wait.isUnbound() ? images_.erase(image) : std::next(image);
        if (images_.size() == count) return;
        // The library prepares the images of its oldest request only.
        const auto isReading = [](const Jobs::value_type& job) { return !job.second->requests.empty(); };
        const auto oldest = std::find_if(jobs_.begin(), jobs_.end(), isReading);
        if (oldest != jobs_.end()) cancel(oldest->first);
    }

    void tell(unsigned ticket, Job& job) {
        const bool complete = job.requests.empty() &&
                              std::all_of(job.textures.begin(), job.textures.end(), std::mem_fn(&Wait::hasArrived));
        const double fraction = complete ? 1 : job.finished / static_cast<double>(job.files);
        if (jobs_.count(ticket) && job.progress && fraction > job.told) {
            job.told = fraction;
            job.progress(static_cast<float>(fraction));
        }
        if (!complete || !jobs_.count(ticket)) return;
        cancel(ticket);
        if (job.done) job.done(!job.failed);
    }

    Library& library_;
    Jobs jobs_;
    // Held while any load lasts, so that a purge cannot take one before it is measured.
    std::map<std::string, std::shared_ptr<Image>> images_;
    unsigned lastTicket_ = 0;
};

}  // namespace detail
}  // namespace celfray
