// Finds the animation for an `art` name.
#pragma once

#include <set>

#include "posable.hpp"

namespace celfray {
namespace detail {

class ArtFiles {
public:
    using PathHook = std::function<std::string(const std::string& art)>;

    // `file` is the one that the content names, or empty. What cannot be loaded is reported once, and gives null.
    std::shared_ptr<Posable> make(const std::string& art, const std::string& file, PathHook hook) {
        if (art.empty() || unloadable_.count(art)) return nullptr;
        if (!paths_.count(art)) paths_[art] = hook ? hook(art) : file.empty() ? usualPath(art) : file;
        const Result<Animation> animation = Assets::getInstance()->animation(paths_[art]);
        const std::shared_ptr<Posable> posable = animation ? makePosable(*animation) : nullptr;
        if (!posable) unloadable_.insert(art);
        return posable;
    }

private:
    static std::string usualPath(const std::string& art) {
        if (Assets::getInstance()->library().animation(art)) return art;
        for (const char* ending :
             {".xml", ".csb", ".csd", ".ExportJson", "_ske.json", "_ske.dbbin", ".json", ".plist"}) {
            if (!engine::resolve((art + ending).c_str()).empty()) return art + ending;
        }
        return art + ".xml";
    }

    std::map<std::string, std::string> paths_;
    std::set<std::string> unloadable_;
};

}  // namespace detail
}  // namespace celfray
