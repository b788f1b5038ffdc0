# carom::scene: src/scene and the objects of src/model. It needs no OpenGL.
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4)

file(GLOB_RECURSE scene_sources CONFIGURE_DEPENDS src/scene/*.c)

add_library(carom_scene STATIC ${scene_sources})
add_library(carom::scene ALIAS carom_scene)
carom_configure(carom_scene)
target_compile_definitions(carom_scene PRIVATE _XOPEN_SOURCE=700) # for realpath()
target_link_libraries(carom_scene PUBLIC carom::physics PRIVATE carom_model PkgConfig::jansson PkgConfig::lua)
