// The engine's files.
#pragma once

#include <fstream>
#include <mutex>

#include "director.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2
inline FileUtils* files() { return FileUtils::sharedFileUtils(); }

template <class Take>
bool readBytes(const std::string& path, Take take) {
    unsigned long size = 0;
    const std::unique_ptr<unsigned char[]> data(files()->getFileData(path.c_str(), "rb", &size));
    return data && take(data.get(), static_cast<size_t>(size));
}

#else
inline FileUtils* files() { return FileUtils::getInstance(); }

// Through getDataFromFile, which is what games with packed or encrypted assets override.
template <class Take>
bool readBytes(const std::string& path, Take take) {
    const cc::Data data = files()->getDataFromFile(path);
    return data.isNull() ? files()->isFileExist(path) : take(data.getBytes(), static_cast<size_t>(data.getSize()));
}

#endif

// The first bytes of a file that lies on the disk as it is. FileUtils can only read all of one.
template <class Take>
bool readStart(const char* fullPath, Take take) {
    char start[1024];
    std::ifstream file(fullPath, std::ios::binary);
    file.read(start, sizeof start);
    return file.gcount() > 0 && take(start, static_cast<size_t>(file.gcount()));
}

// The full path of a file; empty if there is none. Only for the engine's own thread.
inline std::string resolve(const char* path) {
    const std::string full = files()->fullPathForFilename(path);
    // A path that comes back as it went in has not been looked for.
    return full != path || files()->isFileExist(full) ? full : std::string();
}

inline bool readFile(const std::string& path, std::string& content) {
    return readBytes(path, [&](const void* data, size_t size) -> bool {
        content.assign(static_cast<const char*>(data), size);
        return true;
    });
}

// The path of a file that `sheet` names, spelled as SpriteFrameCache spells it: through the lookup dictionary.
inline std::string besideSheet(const char* name, const char* sheet) {
    return files()->fullPathFromRelativeFile(name, sheet);
}

struct FileUtilsInsides : FileUtils {
    // Null before 3.17, and in Axmol.
    template <class Self = FileUtilsInsides>
    static auto mutex(int) -> decltype(&(files()->*&Self::_mutex)) {
        return &(files()->*&Self::_mutex);
    }
    static std::recursive_mutex* mutex(...) { return nullptr; }

    // Says whether `name` was new to the cache of full paths.
    static bool addToPathCache(const std::string& name) {
        std::unique_lock<std::recursive_mutex> lock;
        if (mutex(0)) lock = std::unique_lock<std::recursive_mutex>(*mutex(0));
#if CELFRAY_ENGINE == 2
        auto& cache = files()->*&FileUtilsInsides::m_fullPathCache;
#else
        auto& cache = files()->*&FileUtilsInsides::_fullPathCache;
#endif
        return cache.count(name) == 0 && cache.insert(std::make_pair(name, std::string())).second;
    }
};

// Without a lock of its own, FileUtils is safe on one thread only.
inline bool canReadOnAnyThread() { return FileUtilsInsides::mutex(0) != nullptr; }

// Whether the engine has forgotten where its files are since the last call: after a purge, a restart, or new search
// paths. It tells no one, so an entry of ours lies in its cache, and goes when the others do.
inline bool hasForgottenPaths() {
    static const std::string* const name = new std::string("<celfray>");
    return FileUtilsInsides::addToPathCache(*name);
}

}  // namespace engine
}  // namespace celfray
