#include "measure.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

Options options;

namespace {

bool differed = false;

// The engine logs to standard output, so that is turned into standard error and kept for the results alone.
FILE* const results = [] {
    FILE* kept = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return kept;
}();

struct Summary {
    double median;
    // Half the distance between the quartiles, in percent of the median.
    double spread;

    explicit Summary(std::vector<double> costs) {
        std::sort(costs.begin(), costs.end());
        median = costs[costs.size() / 2];
        spread = 50 * (costs[costs.size() * 3 / 4] - costs[costs.size() / 4]) / median;
    }
};

}  // namespace

bool wanted(const std::string& row) {
    return options.rows.empty() || std::count(options.rows.begin(), options.rows.end(), row) > 0;
}

void measure(const std::string& row, const std::string& unit, double target, const Round& ours, const Round& peer,
             const std::function<bool()>& same) {
    ours(), peer();
    std::vector<double> ourCosts, peerCosts;
    // Many short turns let both sides share whatever else the machine is doing.
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(100) * options.rounds;
    for (int round = 0; round < options.rounds || std::chrono::steady_clock::now() < end; ++round)
        ourCosts.push_back(ours()), peerCosts.push_back(peer());
    const Summary our(ourCosts), their(peerCosts);
    const double ratio = their.median / our.median;
    if (!same()) {
        std::fprintf(stderr, "compare: %s: the two sides reached different results\n", row.c_str());
        differed = true;
    } else if (options.json) {
        std::fprintf(results, "{\"row\": \"%s\", \"ours\": %.5g, \"peer\": %.5g, \"unit\": \"%s\", \"ratio\": %.4g}\n",
                     row.c_str(), our.median, their.median, unit.c_str(), ratio);
    } else {
        std::fprintf(results, "%-19s ours %9.2f ±%2.0f%%   peer %9.2f ±%2.0f%%   %-2s   ratio %6.2f   target %5.2f%s\n",
                     row.c_str(), our.median, our.spread, their.median, their.spread, unit.c_str(), ratio, target,
                     ratio < target ? "   short" : "");
    }
    std::fflush(results);
}

void require(bool condition, const std::string& otherwise) {
    if (condition) return;
    std::fprintf(stderr, "compare: %s\n", otherwise.c_str());
    std::_Exit(1);
}

bool allSame() { return !differed; }

void say(const std::string& line) {
    std::fprintf(results, "%s\n", line.c_str());
    std::fflush(results);
}

double heap() {
#ifdef __GLIBC__
    const struct mallinfo2 info = mallinfo2();
    return static_cast<double>(info.uordblks + info.hblkhd);
#else
    require(false, "the memory rows need glibc");
    return 0;
#endif
}
