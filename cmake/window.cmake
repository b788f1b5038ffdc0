# The window. carom_sandbox is the part of it that needs no display, which the tests link to.
enable_language(CXX)
find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

file(GLOB_RECURSE sandbox_sources CONFIGURE_DEPENDS src/app/window/sandbox/*.c src/app/window/workshop/*.c)
add_library(carom_sandbox STATIC ${sandbox_sources})
carom_configure(carom_sandbox)
target_compile_definitions(carom_sandbox PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(carom_sandbox PUBLIC carom_render glfw)

file(GLOB window_sources CONFIGURE_DEPENDS src/app/window/*.c src/app/window/ui/*.cpp src/app/window/panel/*.c
     src/app/window/overlay/*.c src/app/window/editor/*.c src/app/window/timeline/*.c)
target_sources(carom PRIVATE ${window_sources})
target_compile_definitions(carom PRIVATE CAROM_HAS_WINDOW)
target_compile_features(carom PRIVATE cxx_std_17)
target_link_libraries(carom PRIVATE carom_sandbox carom_editor carom_glad PkgConfig::imgui)
