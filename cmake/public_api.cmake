# What is public, read from include/carom so that no second list has to be kept in step.
set(public_folder ${PROJECT_SOURCE_DIR}/include/carom)

# Sets `result` to `header` and every header of carom's that it includes, however indirectly.
function(carom_headers_within header result)
  set(found ${header})
  set(unread ${header})
  while(unread)
    list(POP_FRONT unread name)
    file(STRINGS ${public_folder}/${name} included REGEX "^#include <carom/")
    list(TRANSFORM included REPLACE "^#include <carom/([^>]+)>.*" "\\1")
    list(REMOVE_ITEM included ${found})
    list(APPEND found ${included})
    list(APPEND unread ${included})
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Sets `result` to the paths of the headers of the library `name`: physics, scene or render.
function(carom_public_headers name result)
  carom_headers_within(physics.h physics)
  set(render render.h)
  file(GLOB scene CONFIGURE_DEPENDS RELATIVE ${public_folder} ${public_folder}/*.h)
  list(REMOVE_ITEM scene ${physics} ${render})
  list(TRANSFORM ${name} PREPEND ${public_folder}/ OUTPUT_VARIABLE paths)
  set(${result} ${paths} PARENT_SCOPE)
endfunction()

# Sets `result` to the functions and constants that `header` declares. It relies on clang-format, which starts each
# declaration at the margin.
function(carom_declared_symbols header result)
  file(READ ${header} text)
  string(REGEX MATCHALL "\n[a-z][a-z0-9_ *\n]*[ *\n]carom_[a-z0-9_]+[(;[]" declarations "${text}")
  string(REGEX REPLACE "[[;]" "(" declarations "${declarations}") # both mean something in a CMake list
  string(REGEX MATCHALL "[^(]+" declarations "${declarations}")
  list(FILTER declarations EXCLUDE REGEX "^\n(static|typedef|struct) ")
  list(TRANSFORM declarations REPLACE "^.*[ *\n]" "")
  set(${result} ${declarations} PARENT_SCOPE)
endfunction()

# Writes the linker's version script that leaves only the public symbols of the library `name` in sight.
function(carom_write_exports name file)
  carom_public_headers(${name} headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(lines "")
  foreach(header IN LISTS headers)
    carom_declared_symbols(${header} symbols)
    foreach(symbol IN LISTS symbols)
      string(APPEND lines "    ${symbol};\n")
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT ${file} CONTENT "{\n  global:\n${lines}  local: *;\n};\n")
endfunction()
