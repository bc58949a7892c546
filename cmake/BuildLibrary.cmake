# cmake -P runs this in each build, to make OUTPUT. TARGETS is joined by commas; if it is empty, Xcode says what it builds for.
cmake_minimum_required(VERSION 3.10...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/RustTarget.cmake")

string(REPLACE "," ";" targets "${TARGETS}")
if(NOT targets)
    string(REPLACE " " ";" architectures "$ENV{ARCHS}")
    celfray_apple_targets("$ENV{PLATFORM_NAME}" "${architectures}" targets)
endif()
if(NOT targets OR (NOT TARGETS AND "$ENV{IS_MACCATALYST}" STREQUAL YES))
    message(FATAL_ERROR "Celfray cannot tell the Rust target for $ENV{PLATFORM_NAME} on \"$ENV{ARCHS}\". "
                        "Leave out any 32-bit architecture, or set CELFRAY_RUST_TARGET.")
endif()

# Cargo also builds programs for this machine, which must not be linked against the SDK of a phone.
if(DEFINED ENV{XCODE_VERSION_ACTUAL} OR targets MATCHES "-apple-(ios|tvos)")
    foreach(name SDKROOT IPHONEOS_DEPLOYMENT_TARGET TVOS_DEPLOYMENT_TARGET WATCHOS_DEPLOYMENT_TARGET XROS_DEPLOYMENT_TARGET
            DRIVERKIT_DEPLOYMENT_TARGET LIBRARY_PATH CPATH CC CXX LD CFLAGS CXXFLAGS LDFLAGS)
        unset(ENV{${name}})
    endforeach()
    # Only the cc in there finds the Mac's SDK by itself.
    string(REGEX REPLACE "[^:]*\\.(xctoolchain|platform)/[^:]*:" "" path "$ENV{PATH}")
    set(ENV{PATH} "${path}")
endif()

function(run_cargo)
    execute_process(COMMAND "${CARGO}" ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/.." RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "cargo failed to build Celfray for ${targets}")
    endif()
endfunction()

get_filename_component(name "${OUTPUT}" NAME)
set(inputs "")
foreach(target ${targets})
    run_cargo(rustc --locked --profile ${PROFILE} --package celfray-ffi --crate-type staticlib --no-default-features
              "--features=${FEATURES}" "--target-dir=${CARGO_DIR}" --target=${target})
    list(APPEND inputs "${CARGO_DIR}/${target}/${PROFILE}/${name}")
endforeach()
# The archiver runs on this machine, whose standard library is there.
unset(ENV{CARGO_UNSTABLE_BUILD_STD})
run_cargo(run --quiet --locked --profile quick --package celfray-archiver "--target-dir=${CARGO_DIR}" -- "${OUTPUT}" ${inputs})
