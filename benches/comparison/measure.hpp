// Runs both sides of a row in turns, and prints their medians.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

struct Options {
    bool json = false;
    int rounds = 21;
    std::string plist, timeline, armature, root, game, rigid, skinned;
    // Empty for all.
    std::vector<std::string> rows;
};

extern Options options;

// Does one round of work and returns what it cost.
using Round = std::function<double()>;

bool wanted(const std::string& row);
// `same` says whether both sides reached the same result. If not, the program fails.
void measure(const std::string& row, const std::string& unit, double target, const Round& ours, const Round& peer,
             const std::function<bool()>& same);
// Ends the program if something that a row needs has gone wrong.
void require(bool condition, const std::string& otherwise);
bool allSame();
void say(const std::string& line);

// Bytes of heap in use.
double heap();

// The nanoseconds that `work` takes, on average over `times` calls.
template <class Work>
double nanoseconds(int times, Work work) {
    const auto start = std::chrono::steady_clock::now();
    for (int time = 0; time < times; ++time) work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / times;
}

void compareBattles();
void startEngine();
void compareClips();
void compareFrames();
void compareTimelines();
void compareLoading();
void compareGameLoading();
void compareSkeletons();
