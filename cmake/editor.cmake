# carom_editor: the editing logic of src/editor. It needs no window and no OpenGL.
file(GLOB_RECURSE editor_sources CONFIGURE_DEPENDS src/editor/*.c)

add_library(carom_editor STATIC ${editor_sources})
carom_configure(carom_editor)
target_compile_definitions(carom_editor PRIVATE _XOPEN_SOURCE=700) # for realpath()
target_link_libraries(carom_editor PUBLIC carom_scene)
