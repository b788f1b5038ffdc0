# `cpack` makes two Debian packages: carom and libcarom-dev.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The carom authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "real-time 3D physics sandbox")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debianise.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME carom)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Simulates and edits scenes, measures models and makes their collision models.")
# dpkg-shlibdeps sees neither what the embedded importer links, nor what is opened at run time.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS libassimp${assimp_VERSION_MAJOR})
if(TARGET carom_render)
  string(APPEND CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS ", fonts-inter, libgl1, libgl1-mesa-dri")
endif()

set(CPACK_DEBIAN_LIBRARIES_PACKAGE_NAME libcarom-dev)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARIES_DESCRIPTION "The libraries and their headers, for CMake and pkg-config.")
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_DEPENDS "libcglm-dev, libqhull-dev, pkg-config")
# Only recommended, since carom::physics does without them.
set(recommended "")
if(TARGET carom_scene)
  list(APPEND recommended libassimp${assimp_VERSION_MAJOR} libjansson-dev liblua5.4-dev libmeshoptimizer-dev libstb-dev)
endif()
if(TARGET carom_render)
  list(APPEND recommended libegl-dev)
endif()
list(JOIN recommended ", " CPACK_DEBIAN_LIBRARIES_PACKAGE_RECOMMENDS)

include(CPack)
