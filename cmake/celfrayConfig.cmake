# find_package(celfray) for an installed or unpacked SDK, wherever it lies.
if(NOT TARGET celfray::celfray)
    include("${CMAKE_CURRENT_LIST_DIR}/celfrayTarget.cmake")
    get_filename_component(celfray_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    celfray_add_target("${celfray_root}/lib/${CMAKE_STATIC_LIBRARY_PREFIX}celfray${CMAKE_STATIC_LIBRARY_SUFFIX}"
                       "${celfray_root}/include")
endif()
