# src/model and the rest of src/system, whose objects become part of carom::scene.
include(${CMAKE_CURRENT_LIST_DIR}/importer.cmake)

find_package(meshoptimizer REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

file(GLOB_RECURSE model_sources CONFIGURE_DEPENDS src/model/*.c src/system/*.c)
list(FILTER model_sources EXCLUDE REGEX "/src/system/machine\\.c$") # which is in carom_physics

add_library(carom_model OBJECT ${model_sources})
carom_configure(carom_model)
target_compile_definitions(carom_model PRIVATE _XOPEN_SOURCE=700) # for realpath()
target_link_libraries(carom_model PUBLIC carom_physics PRIVATE meshoptimizer::meshoptimizer PkgConfig::stb PkgConfig::jansson Threads::Threads)

set(built_in_folder ${PROJECT_SOURCE_DIR}/assets/models/built_in)
file(GLOB built_in_models CONFIGURE_DEPENDS ${built_in_folder}/*.glb)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/built_in_models.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${built_in_folder} -DOUTPUT=${PROJECT_BINARY_DIR}/built_in_models.c -P
          ${PROJECT_SOURCE_DIR}/cmake/embed_models.cmake
  DEPENDS ${built_in_models} ${PROJECT_SOURCE_DIR}/cmake/embed_models.cmake
  COMMENT "Embedding the built-in models"
  VERBATIM)
target_sources(carom_model PRIVATE ${PROJECT_BINARY_DIR}/built_in_models.c)
