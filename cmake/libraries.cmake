# carom::physics, carom::scene and carom::render, as other programs see them.
#
# The program and the tests always link the static carom_NAME, since they reach private parts too. With
# BUILD_SHARED_LIBS, carom::NAME is a shared library made from that archive.
include(cmake/public_api.cmake)

# The rest of the arguments are the shared libraries beneath it. They export none of the private helpers that it
# borrows, such as the arrays of src/base, so it takes its own hidden copy of those from their archives.
function(carom_add_shared_library name)
  set(target carom_${name}_shared)
  set(exports ${PROJECT_BINARY_DIR}/carom_${name}.exports)
  carom_write_exports(${name} ${exports})
  add_library(${target} SHARED ${exports})
  set_target_properties(
    ${target}
    PROPERTIES LINKER_LANGUAGE C
               LINK_DEPENDS ${exports}
               OUTPUT_NAME carom_${name}
               VERSION ${PROJECT_VERSION}
               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
               INSTALL_RPATH $ORIGIN)
  target_include_directories(${target} INTERFACE ${carom_public_includes})
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined-version)
  target_link_libraries(
    ${target}
    PRIVATE -Wl,--whole-archive $<TARGET_FILE:carom_${name}> -Wl,--no-whole-archive
    PUBLIC ${ARGN} PkgConfig::cglm m
    PRIVATE carom_${name})
endfunction()

set(carom_libraries "") # the names of those in this build, each resting on the ones before it
set(beneath "")
foreach(name physics scene render)
  if(NOT TARGET carom_${name})
    break()
  endif()
  set(target carom_${name})
  if(BUILD_SHARED_LIBS)
    carom_add_shared_library(${name} ${beneath})
    set(target carom_${name}_shared)
  endif()
  add_library(carom::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  list(APPEND carom_libraries ${name})
  list(PREPEND beneath ${target})
endforeach()
