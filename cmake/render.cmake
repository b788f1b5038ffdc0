# carom::render: src/render, with the shaders compiled in.
pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
find_program(GLAD glad REQUIRED)

# --reproducible takes the packaged registry of OpenGL functions instead of downloading one.
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_folder} c
  COMMENT "Generating the OpenGL 3.3 loader"
  VERBATIM)
file(MAKE_DIRECTORY ${glad_folder}/include)
add_library(carom_glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(carom_glad SYSTEM PUBLIC $<BUILD_INTERFACE:${glad_folder}/include>)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
set(shader_files ${PROJECT_BINARY_DIR}/shader_files.c)
add_custom_command(
  OUTPUT ${shader_files}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=${shader_files} -P
          ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake
  DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake
  COMMENT "Embedding the shaders"
  VERBATIM)

file(GLOB render_sources CONFIGURE_DEPENDS src/render/*.c)
add_library(carom_render STATIC ${render_sources} ${shader_files})
carom_configure(carom_render)
target_link_libraries(carom_render PUBLIC carom_scene PRIVATE carom_glad PkgConfig::egl PkgConfig::stb Threads::Threads)
