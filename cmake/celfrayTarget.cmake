# What the Rust standard library inside libcelfray needs from the system.
if(WIN32)
    set(celfray_system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
elseif(ANDROID)
    set(celfray_system_libraries dl log m)
elseif(APPLE)
    set(celfray_system_libraries m)
else()
    set(celfray_system_libraries pthread dl m)
endif()

# Defines celfray::celfray. A third argument GLOBAL makes it visible to parent directories.
function(celfray_add_target archive include_dir)
    add_library(celfray::celfray STATIC IMPORTED ${ARGN})
    set_target_properties(celfray::celfray PROPERTIES
        IMPORTED_LOCATION "${archive}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_dir}"
        INTERFACE_LINK_LIBRARIES "${celfray_system_libraries}")
endfunction()
