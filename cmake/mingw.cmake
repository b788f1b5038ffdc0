# A toolchain file for 64-bit Windows, with Debian's MinGW-w64. Debian has no cglm or Qhull for Windows, so the physics
# library is compiled against this system's headers, which are the same everywhere, and nothing can be linked to it.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)

# /usr/include itself would hide MinGW's C library, so the compiler gets a folder of links instead.
set(borrowed ${CMAKE_BINARY_DIR}/borrowed-headers)
file(MAKE_DIRECTORY ${borrowed})
foreach(library cglm libqhull_r)
  file(CREATE_LINK /usr/include/${library} ${borrowed}/${library} SYMBOLIC)
endforeach()
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${borrowed})

set(Qhull_DIR ${borrowed} CACHE PATH "A stand-in for Qhull, with nothing to link" FORCE)
file(CONFIGURE OUTPUT ${Qhull_DIR}/QhullConfig.cmake CONTENT "add_library(Qhull::qhull_r INTERFACE IMPORTED)\n")
