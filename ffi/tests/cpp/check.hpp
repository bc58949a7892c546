// The few checks that the C++ tests need. A test program's only argument picks the tests whose names hold it.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <utility>
#include <vector>

namespace check {

using Test = std::pair<const char*, void (*)()>;

inline std::vector<Test>& tests() {
    static std::vector<Test> all;
    return all;
}

[[noreturn]] inline void fail(const std::string& what, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, what.c_str());
    std::_Exit(EXIT_FAILURE);
}

template <class Got, class Expected>
void equal(const Got& got, const Expected& expected, const char* what, const char* file, int line) {
    if (got == static_cast<Got>(expected)) return;
    std::ostringstream text;
    text << what << " is " << got << ", not " << expected;
    fail(text.str(), file, line);
}

template <class Around>
int run(int argc, char** argv, Around around) {
    int count = 0;
    for (const Test& test : tests()) {
        if (argc > 1 && !std::strstr(test.first, argv[1])) continue;
        std::fprintf(stderr, "%s\n", test.first);
        around(test.second);
        ++count;
    }
    std::fprintf(stderr, "%d tests passed\n", count);
    return count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace check

#define TEST(name)                                                                       \
    static void name();                                                                  \
    static const bool name##IsListed = (check::tests().emplace_back(#name, name), true); \
    static void name()
#define CHECK(condition) ((condition) ? void() : check::fail(#condition, __FILE__, __LINE__))
#define EQUAL(got, expected) check::equal(got, expected, #got, __FILE__, __LINE__)
