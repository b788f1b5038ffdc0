# src/model, whose objects become part of carom::scene.
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

file(GLOB_RECURSE model_sources CONFIGURE_DEPENDS src/model/*.c)

add_library(carom_model OBJECT ${model_sources})
carom_configure(carom_model)
target_compile_definitions(carom_model PRIVATE _XOPEN_SOURCE=700) # for realpath()
target_link_libraries(carom_model PUBLIC carom::physics PRIVATE assimp::assimp meshoptimizer::meshoptimizer PkgConfig::stb PkgConfig::jansson Threads::Threads)
