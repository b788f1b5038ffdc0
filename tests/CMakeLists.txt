pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Each test_*.c under `folder` is one program and one ctest entry. Other C files there are helpers that they share.
function(carom_add_tests folder)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/test_*.c)
  file(GLOB_RECURSE helpers CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")

  add_library(${folder}_test_helpers STATIC support/check.c ${helpers})
  target_include_directories(${folder}_test_helpers PUBLIC . ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${folder}_test_helpers PUBLIC _POSIX_C_SOURCE=200809L)
  # GCC 12 for ARM crashes while vectorising some of the tests' loops.
  target_compile_options(${folder}_test_helpers PUBLIC -ffp-contract=off -fno-tree-vectorize)
  target_link_libraries(${folder}_test_helpers PUBLIC PkgConfig::cmocka ${ARGN})

  foreach(source IN LISTS tests)
    string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name ${source})
    string(REPLACE "/" "_" target test_${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE ${folder}_test_helpers)
    add_test(NAME ${name} COMMAND ${target})
  endforeach()
endfunction()

carom_add_tests(base carom_physics)
carom_add_tests(geometry carom_physics)
carom_add_tests(physics carom_physics)

add_executable(state_hash ${PROJECT_SOURCE_DIR}/tools/state_hash.c)
carom_configure(state_hash)
target_link_libraries(state_hash PRIVATE carom_physics)

if(CAROM_PHYSICS_ONLY)
  return()
endif()

add_executable(history_cost ${PROJECT_SOURCE_DIR}/tools/history_cost.c)
carom_configure(history_cost)
target_link_libraries(history_cost PRIVATE carom_scene)

carom_add_tests(model carom_scene PkgConfig::jansson)

carom_add_tests(scene carom_scene PkgConfig::jansson)
target_compile_definitions(test_scene_script_manual PRIVATE SCRIPTS_MANUAL="${PROJECT_SOURCE_DIR}/docs/scripts.md")
target_compile_definitions(test_scene_files PRIVATE EVERYTHING_JSON="${CMAKE_CURRENT_SOURCE_DIR}/scene/everything.json")
target_compile_definitions(test_scene_manual PRIVATE SCENE_FILES_MANUAL="${PROJECT_SOURCE_DIR}/docs/scene-files.md")
target_link_options(test_scene_memory_heap PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=strdup,--wrap=free)

include(fuzz/fuzz.cmake)

carom_add_tests(editor carom_editor scene_test_helpers)
target_compile_definitions(editor_test_helpers PUBLIC CAROM_TEST_ASSETS="${PROJECT_SOURCE_DIR}/assets")

carom_add_tests(app scene_test_helpers PkgConfig::jansson)
target_compile_definitions(app_test_helpers PUBLIC CAROM_PROGRAM="$<TARGET_FILE:carom>")
add_dependencies(app_test_helpers carom)
add_test(NAME app/batch COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/app/batch.py $<TARGET_FILE:carom>)

include(install/install.cmake)

if(CAROM_WINDOW)
  carom_add_tests(render carom_render carom_glad scene_test_helpers PkgConfig::stb)
  target_compile_definitions(test_render_command PRIVATE CAROM_PROGRAM="$<TARGET_FILE:carom>")
  add_dependencies(test_render_command carom)
  include(window/window.cmake)
  # The sanitizers would make it slow, and the commands have tests of their own.
  if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
    add_test(NAME docs/manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/manual.py $<TARGET_FILE:carom> ${CMAKE_C_COMPILER}
                                      ${cglm_CFLAGS})
  endif()
endif()
