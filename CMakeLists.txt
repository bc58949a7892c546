# Builds libcelfray with cargo and offers it as celfray::celfray.
cmake_minimum_required(VERSION 3.10...3.31)
project(celfray VERSION 0.1.0 LANGUAGES C)

option(CELFRAY_ANIM "Build the animation half" ON)
option(CELFRAY_SKELETONS "Build DragonBones skeletons into the animation half" ON)
option(CELFRAY_BATTLE "Build the battle half" ON)
option(CELFRAY_TESTS "Build the C and C++ tests and examples" OFF)
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(CELFRAY_INSTALL "Add install rules" ${is_top_level})

set(CELFRAY_RUST_TARGET "" CACHE STRING "The Rust target triple, or a list of Apple's; empty to go by the compiler")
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

include(cmake/RustTarget.cmake)
set(targets "${CELFRAY_RUST_TARGET}")
# In Xcode, the device or the simulator is chosen only when it builds.
if(NOT targets AND NOT CMAKE_GENERATOR STREQUAL Xcode)
    celfray_rust_targets(targets)
    if(NOT targets)
        message(FATAL_ERROR "Celfray cannot tell the Rust target for ${CMAKE_SYSTEM_NAME} with ${CMAKE_C_COMPILER}. "
                            "Set CELFRAY_RUST_TARGET to one from `rustc --print target-list`.")
    endif()
    message(STATUS "Celfray is built for ${targets}")
endif()
string(REPLACE ";" "," targets "${targets}")

set(profile ship)
if(CMAKE_BUILD_TYPE STREQUAL MinSizeRel)
    set(profile small)
endif()
set(archive "${PROJECT_BINARY_DIR}/libcelfray.a")
if(targets MATCHES "-msvc")
    set(archive "${PROJECT_BINARY_DIR}/celfray.lib")
endif()

# Optimised even in a game's debug build. Cargo knows when there is nothing to do.
add_custom_target(celfray_cargo ALL
    COMMAND "${CMAKE_COMMAND}" "-DCARGO=${CELFRAY_CARGO}" "-DCARGO_DIR=${CELFRAY_CARGO_DIR}" "-DTARGETS=${targets}"
            "-DFEATURES=${features}" -DPROFILE=${profile} "-DOUTPUT=${archive}" -P "${PROJECT_SOURCE_DIR}/cmake/BuildLibrary.cmake"
    BYPRODUCTS "${archive}"
    USES_TERMINAL VERBATIM)

include(cmake/celfrayTarget.cmake)
celfray_add_target("${archive}" "${PROJECT_SOURCE_DIR}/include" GLOBAL)
add_dependencies(celfray::celfray celfray_cargo)

if(CELFRAY_INSTALL)
    configure_file(cmake/celfrayConfigVersion.cmake.in celfrayConfigVersion.cmake @ONLY)
    string(REPLACE ";" " -l" system_flags "${celfray_system_libraries}")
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
