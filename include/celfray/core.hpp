// What the C++ wrapper is made of: statuses, results, ranges and owners.
#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <string>
#include <utility>

#include "../celfray.h"

namespace celfray {

// How a call went. It converts to true on success.
class Status {
public:
    Status(cfy_status code = CFY_OK) : code_(code) {
        if (code != CFY_OK) message_ = cfy_last_error();
    }
    Status(cfy_status code, std::string message) : code_(code), message_(std::move(message)) {}

    explicit operator bool() const { return code_ == CFY_OK; }
    cfy_status code() const { return code_; }
    // Names the file, the place and the cause; empty on success.
    const std::string& message() const { return message_; }

private:
    cfy_status code_;
    std::string message_;
};

// A status and a value. After a failure the value is empty or zero, and safe to use: calls on it fail too.
template <class T>
class Result : public Status {
public:
    Result(Status status, T value = T()) : Status(std::move(status)), value_(std::move(value)) {}

    T& operator*() & { return value_; }
    const T& operator*() const& { return value_; }
    T operator*() && { return std::move(value_); }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    T value_;
};

// A list that the library lends, for range-for. celfray.h says how long each lives.
template <class T>
class Range {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = const T*;
        using reference = const T&;

        Iterator(cfy_array array = cfy_array(), size_t index = 0) : array_(array), index_(index) {}
        const T* operator->() const { return CFY_AT(T, array_, index_); }
        const T& operator*() const { return *operator->(); }
        Iterator& operator++() {
            ++index_;
            return *this;
        }
        Iterator operator++(int) { return Iterator(array_, index_++); }
        bool operator==(const Iterator& other) const { return index_ == other.index_; }
        bool operator!=(const Iterator& other) const { return index_ != other.index_; }

    private:
        cfy_array array_;
        size_t index_;
    };

    Range(cfy_array array = cfy_array()) : array_(array) {}
    Iterator begin() const { return Iterator(array_, 0); }
    Iterator end() const { return Iterator(array_, array_.count); }
    size_t size() const { return array_.count; }
    bool empty() const { return array_.count == 0; }
    const T& operator[](size_t index) const { return *CFY_AT(T, array_, index); }

private:
    cfy_array array_;
};

// Text for the length of a call: a literal, a std::string or null.
class Text {
public:
    Text(const char* text = nullptr) : text_(text) {}
    Text(const std::string& text) : text_(text.c_str()) {}
    operator const char*() const { return text_; }

private:
    const char* text_;
};

namespace detail {

// Owns a C object. An empty one passes null to every call, which then fails cleanly.
template <class T, void (*Destroy)(T*)>
class Owner {
public:
    using Raw = T*;

    explicit Owner(T* raw = nullptr) : raw_(raw) {}
    // The C object, for calls that the wrapper does not spell out.
    T* get() const { return raw_.get(); }
    explicit operator bool() const { return raw_ != nullptr; }

private:
    struct Deleter {
        void operator()(T* raw) const { Destroy(raw); }
    };
    std::unique_ptr<T, Deleter> raw_;
};

// Calls a C function whose last parameter is an output of type Raw, and makes a T of that.
template <class T, class Raw = T, class Function, class... Arguments>
Result<T> ask(Function function, Arguments... arguments) {
    Raw raw = Raw();
    Status status = function(arguments..., &raw);
    return Result<T>(std::move(status), T(raw));
}

// As `ask`, for a new owner.
template <class T, class Function, class... Arguments>
Result<T> make(Function function, Arguments... arguments) {
    return ask<T, typename T::Raw>(function, arguments...);
}

// As `ask`, for a struct that is filled by its size.
template <class T, class Function, class... Arguments>
Result<T> fill(Function function, Arguments... arguments) {
    T value = T();
    Status status = function(arguments..., &value, sizeof value);
    return Result<T>(std::move(status), value);
}

// As `ask`, for a lent list; it is empty after a failure.
template <class T, class Function, class... Arguments>
Range<T> list(Function function, Arguments... arguments) {
    cfy_array array = cfy_array();
    function(arguments..., &array);
    return Range<T>(array);
}

inline std::string take(cfy_buffer* buffer) {
    const Owner<cfy_buffer, cfy_buffer_destroy> owner(buffer);
    return std::string(cfy_buffer_data(buffer), cfy_buffer_size(buffer));
}

// As `ask`, for a buffer.
template <class Function, class... Arguments>
Result<std::string> bytes(Function function, Arguments... arguments) {
    const Result<cfy_buffer*> buffer = ask<cfy_buffer*>(function, arguments...);
    return Result<std::string>(buffer, take(*buffer));
}

// A C options struct that sets itself up.
template <class T, cfy_status (*Init)(T*, size_t)>
struct Defaulted : T {
    Defaulted() : T() { Init(this, sizeof(T)); }
    Defaulted(const T& options) : T(options) {}
};

}  // namespace detail
}  // namespace celfray
