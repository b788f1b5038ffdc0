# What `cmake --install` copies, in two components: `program` and `libraries`. Nothing in them names the prefix, so the
# installed tree can be moved.
include(CMakePackageConfigHelpers)

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(made ${PROJECT_BINARY_DIR}/packaging)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)

# ---- The libraries ----

# REQUIRES and LIBS are what its own code uses, which a program has to link only if the library is static.
function(carom_install_pkg_config name)
  cmake_parse_arguments(PARSE_ARGV 1 pc "" "DESCRIPTION;BASE;REQUIRES;LIBS" "")
  if(BUILD_SHARED_LIBS)
    set(pc_REQUIRES "")
    set(pc_LIBS -lm)
  endif()
  file(RELATIVE_PATH pc_INCLUDES ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${packaging}/carom.pc.in ${made}/carom-${name}.pc @ONLY)
  install(FILES ${made}/carom-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Each has an export set to itself, so that a program need have the dependencies of only those that it asks for.
function(carom_install_library name)
  if(NOT name IN_LIST carom_libraries)
    return()
  endif()
  get_target_property(target carom::${name} ALIASED_TARGET)
  carom_public_headers(${name} headers)
  install(TARGETS ${target} EXPORT carom-${name})
  install(EXPORT carom-${name} NAMESPACE carom:: DESTINATION ${config_folder})
  install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/carom)
  carom_install_pkg_config(${name} ${ARGN})
endfunction()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME libraries)
if(TARGET carom_glad AND NOT BUILD_SHARED_LIBS)
  set_target_properties(carom_glad PROPERTIES EXPORT_NAME glad)
  install(TARGETS carom_glad EXPORT carom-render)
endif()
carom_install_library(
  physics
  DESCRIPTION "Rigid bodies, particles, characters and vehicles"
  BASE cglm
  REQUIRES qhull_r
  LIBS "-lm -pthread")
carom_install_library(
  scene
  DESCRIPTION "Scene files, models, collision models and scripts for carom-physics"
  BASE "carom-physics = ${PROJECT_VERSION}"
  REQUIRES "jansson lua5.4 stb"
  LIBS -lmeshoptimizer)
carom_install_library(
  render
  DESCRIPTION "Draws a carom-scene with OpenGL 3.3"
  BASE "carom-scene = ${PROJECT_VERSION}"
  REQUIRES egl
  LIBS -lcarom_glad)

configure_file(${packaging}/carom-config.cmake.in ${made}/carom-config.cmake @ONLY)
write_basic_package_version_file(${made}/carom-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${made}/carom-config.cmake ${made}/carom-config-version.cmake DESTINATION ${config_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libcarom-dev RENAME copyright)

# ---- The program ----

if(TARGET carom)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
  set(share ${CMAKE_INSTALL_DATAROOTDIR})
  install(TARGETS carom)
  install(DIRECTORY assets/ DESTINATION ${CMAKE_INSTALL_DATADIR}/carom)
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
  install(FILES ${packaging}/completion.bash DESTINATION ${share}/bash-completion/completions RENAME carom)
  install(FILES ${packaging}/completion.fish DESTINATION ${share}/fish/vendor_completions.d RENAME carom.fish)
  install(FILES ${packaging}/completion.zsh DESTINATION ${share}/zsh/site-functions RENAME _carom)
  if(CAROM_WINDOW)
    install(FILES ${packaging}/carom.desktop DESTINATION ${share}/applications)
    install(FILES ${packaging}/carom.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
  endif()

  # The program writes its own manual page, from the tables that it reads its options with.
  if(NOT CMAKE_CROSSCOMPILING)
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:carom>\" --manual OUTPUT_FILE \"${made}/carom.1\"
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${made}/carom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endif()
