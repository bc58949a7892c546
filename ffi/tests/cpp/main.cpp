#include "check.hpp"

int main(int argc, char** argv) {
    return check::run(argc, argv, [](void (*test)()) { test(); });
}
