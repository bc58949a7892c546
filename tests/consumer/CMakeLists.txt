# A game's project, as scripts/test-consumers copies it out of the checkout. HOW picks the way it gets Celfray.
cmake_minimum_required(VERSION 3.10)
project(consumer CXX)

if(HOW STREQUAL subdirectory)
    add_subdirectory("${SOURCE}" celfray)
elseif(HOW STREQUAL fetch)
    include(FetchContent)
    FetchContent_Declare(celfray GIT_REPOSITORY "${SOURCE}" GIT_TAG main)
    FetchContent_MakeAvailable(celfray)
else()
    find_package(celfray 0.1 REQUIRED)
endif()

add_executable(tour tour.cpp)
target_link_libraries(tour PRIVATE celfray::celfray)

if(OTHER_LIBRARY)
    add_executable(two_libraries two_libraries.cpp)
    target_link_libraries(two_libraries PRIVATE celfray::celfray "${OTHER_LIBRARY}" celfray::celfray)
endif()
