// The engine's reference counts.
#pragma once

#include "types.hpp"

namespace celfray {
namespace engine {

// Holds one reference to an engine object.
template <class T>
class Retained {
public:
    Retained(T* object = nullptr) : object_(object) {
        if (object_) object_->retain();
    }
    Retained(const Retained& other) : Retained(other.object_) {}
    Retained& operator=(Retained other) {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Retained() {
        if (object_) object_->release();
    }
    operator T*() const { return object_; }
    T* operator->() const { return object_; }

private:
    T* object_;
};

template <class T>
T* autoreleased(T* object) {
    object->autorelease();
    return object;
}

}  // namespace engine
}  // namespace celfray
