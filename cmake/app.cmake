# The program. The window adds its own sources to it, and defines CAROM_HAS_WINDOW.
file(GLOB app_sources CONFIGURE_DEPENDS src/app/*.c src/app/commands/*.c src/app/options/*.c src/app/report/*.c
     src/app/bench/*.c)
list(FILTER app_sources EXCLUDE REGEX "/commands/render\\.c$")

add_executable(carom ${app_sources})
carom_configure(carom)
target_compile_definitions(carom PRIVATE _XOPEN_SOURCE=700) # for SA_RESTART
target_link_libraries(carom PRIVATE carom_scene)

# The program finds its assets by paths relative to itself, so an installed tree can be moved.
file(RELATIVE_PATH installed_assets ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/carom)
file(RELATIVE_PATH source_assets ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/assets)
target_compile_definitions(carom PRIVATE CAROM_INSTALLED_ASSETS="${installed_assets}"
                                         CAROM_SOURCE_ASSETS="${source_assets}")

if(TARGET carom_render)
  target_sources(carom PRIVATE src/app/commands/render.c)
  target_compile_definitions(carom PRIVATE CAROM_HAS_RENDERER)
  target_link_libraries(carom PRIVATE carom_render)
endif()
