# Builds libcelfray with cargo and offers it as celfray::celfray.
cmake_minimum_required(VERSION 3.13...3.31)
project(celfray VERSION 0.1.0 LANGUAGES C)

option(CELFRAY_ANIM "Build the animation half" ON)
option(CELFRAY_SKELETONS "Build DragonBones skeletons into the animation half" ON)
option(CELFRAY_BATTLE "Build the battle half" ON)
option(CELFRAY_TESTS "Build the C and C++ tests and examples" OFF)
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(CELFRAY_INSTALL "Add install rules" ${is_top_level})

include(cmake/RustTarget.cmake)
set(CELFRAY_RUST_TARGET "${celfray_guessed_target}" CACHE STRING "The Rust target triple; empty for this machine")
set(CELFRAY_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

find_program(CELFRAY_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin"
             NO_CMAKE_FIND_ROOT_PATH)
if(NOT CELFRAY_CARGO)
    message(FATAL_ERROR "Celfray needs cargo (https://rustup.rs). Without Rust, use an SDK archive and find_package.")
endif()

set(features "")
if(CELFRAY_ANIM)
    string(APPEND features "anim,")
endif()
if(CELFRAY_ANIM AND CELFRAY_SKELETONS)
    string(APPEND features "skeletons,")
endif()
if(CELFRAY_BATTLE)
    string(APPEND features "battle,")
endif()
set(target_flag "")
if(CELFRAY_RUST_TARGET)
    set(target_flag "--target=${CELFRAY_RUST_TARGET}")
endif()
set(profile ship)
if(CMAKE_BUILD_TYPE STREQUAL MinSizeRel)
    set(profile small)
endif()
set(archive "${CELFRAY_CARGO_DIR}/${CELFRAY_RUST_TARGET}/${profile}/")
string(APPEND archive "${CMAKE_STATIC_LIBRARY_PREFIX}celfray${CMAKE_STATIC_LIBRARY_SUFFIX}")
get_filename_component(archive "${archive}" ABSOLUTE)

# Optimised even in a game's debug build. Cargo knows when there is nothing to do.
add_custom_target(celfray_cargo ALL
    COMMAND "${CELFRAY_CARGO}" rustc --locked --profile ${profile} --package celfray-ffi --crate-type staticlib
            --no-default-features "--features=${features}" "--target-dir=${CELFRAY_CARGO_DIR}" ${target_flag}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    BYPRODUCTS "${archive}"
    USES_TERMINAL VERBATIM)

include(cmake/celfrayTarget.cmake)
celfray_add_target("${archive}" "${PROJECT_SOURCE_DIR}/include" GLOBAL)
add_dependencies(celfray::celfray celfray_cargo)

if(CELFRAY_INSTALL)
    configure_file(cmake/celfrayConfigVersion.cmake.in celfrayConfigVersion.cmake @ONLY)
    list(JOIN celfray_system_libraries " -l" system_flags)
    configure_file(cmake/celfray.pc.in celfray.pc @ONLY)
    install(DIRECTORY include/ DESTINATION include)
    install(FILES "${archive}" DESTINATION lib)
    install(FILES "${PROJECT_BINARY_DIR}/celfray.pc" DESTINATION lib/pkgconfig)
    install(FILES cmake/celfrayConfig.cmake cmake/celfrayTarget.cmake "${PROJECT_BINARY_DIR}/celfrayConfigVersion.cmake"
            DESTINATION lib/cmake/celfray)
endif()

if(CELFRAY_TESTS)
    enable_language(CXX)
    enable_testing()
    add_subdirectory(tests)
endif()
