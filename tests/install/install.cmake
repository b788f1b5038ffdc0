# A program outside this build cannot link libraries that a sanitizer has instrumented.
if(CMAKE_C_FLAGS MATCHES "-fsanitize" OR NOT CAROM_INSTALL)
  return()
endif()

set(linked $<TARGET_OBJECTS:carom>)
foreach(library carom_physics carom_scene carom_render carom_editor carom_sandbox)
  if(TARGET ${library})
    list(APPEND linked $<TARGET_FILE:${library}>)
  endif()
endforeach()

add_test(NAME install/boundaries COMMAND ${CMAKE_CURRENT_LIST_DIR}/boundaries.py ${linked} COMMAND_EXPAND_LISTS)
add_test(NAME install/installed COMMAND ${CMAKE_CURRENT_LIST_DIR}/installed.py ${PROJECT_BINARY_DIR})
set_tests_properties(install/boundaries install/installed PROPERTIES ENVIRONMENT PYTHONDONTWRITEBYTECODE=1)
