# The program behind benches/compare.
cmake_minimum_required(VERSION 3.13...3.31)
project(compare LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 11)
get_filename_component(checkout ../.. ABSOLUTE)
add_subdirectory("${checkout}" celfray)

add_executable(compare main.cpp measure.cpp battles.cpp)
target_link_libraries(compare PRIVATE celfray::celfray)
target_compile_options(compare PRIVATE -g1 -Wall -Wextra -Werror)
target_compile_definitions(compare PRIVATE CHECKOUT="${checkout}")

if(NOT "$ENV{COCOS2DX_ROOT}" STREQUAL "")
    include("${checkout}/cmake/BuiltEngine.cmake")
    target_sources(compare PRIVATE side.cpp clips.cpp frames.cpp timelines.cpp loading.cpp)
    target_link_libraries(compare PRIVATE built_engine)
    target_compile_definitions(compare PRIVATE WITH_ENGINE)
endif()
