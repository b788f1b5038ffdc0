# The program. The renderer and the window add their own sources to it, and the window defines CAROM_HAS_WINDOW.
file(GLOB app_sources CONFIGURE_DEPENDS src/app/*.c)
list(FILTER app_sources EXCLUDE REGEX "/render[^/]*$")

add_executable(carom ${app_sources})
carom_configure(carom)
target_compile_definitions(carom PRIVATE _XOPEN_SOURCE=700) # for SA_RESTART
target_link_libraries(carom PRIVATE carom::scene)
install(TARGETS carom)
