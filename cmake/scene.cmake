# carom::scene: src/scene and the objects of src/model. It needs no OpenGL.
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4)

file(GLOB_RECURSE scene_sources CONFIGURE_DEPENDS src/scene/*.c)

add_library(carom_scene STATIC ${scene_sources})
carom_configure(carom_scene)
target_compile_definitions(carom_scene PRIVATE _XOPEN_SOURCE=700) # for realpath()
target_link_libraries(carom_scene PUBLIC carom_physics PRIVATE $<BUILD_INTERFACE:carom_model> PkgConfig::jansson PkgConfig::lua)

# An installed carom_scene has the objects of carom_model but not the target, so it takes over what that links.
get_target_property(model_links carom_model LINK_LIBRARIES)
list(FILTER model_links EXCLUDE REGEX "^carom_")
foreach(library IN LISTS model_links)
  target_link_libraries(carom_scene PRIVATE $<INSTALL_INTERFACE:${library}>)
endforeach()
