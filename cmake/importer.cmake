# The program that runs Assimp and stb_image in a child process. It is not installed: carom::scene carries its bytes.
# So it links none of carom's libraries, which may be shared ones, and compiles the few files that it needs itself.
find_package(assimp REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

file(GLOB importer_sources CONFIGURE_DEPENDS src/importer/*.c)
add_executable(carom_importer ${importer_sources}
  src/base/error.c src/base/memory.c src/system/child.c src/system/machine.c
  src/model/arena.c src/model/check/span.c src/model/embedded/names.c src/model/file.c src/model/intern.c
  src/model/io/encoding.c src/model/io/path.c src/model/normals.c)
carom_configure(carom_importer)
target_compile_definitions(carom_importer PRIVATE _XOPEN_SOURCE=700) # for realpath()
target_include_directories(carom_importer PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(carom_importer PRIVATE assimp::assimp PkgConfig::stb PkgConfig::cglm Threads::Threads m)

# A copy whose path is the same in every configuration, since a source file can depend only on such a path.
set(importer_file ${PROJECT_BINARY_DIR}/importer.bin)
add_custom_command(
  OUTPUT ${importer_file}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:carom_importer> ${importer_file}
  DEPENDS carom_importer
  VERBATIM)
set_source_files_properties(src/model/import/import.c PROPERTIES
  OBJECT_DEPENDS ${importer_file} COMPILE_DEFINITIONS CAROM_IMPORTER_FILE="${importer_file}")
